from unittest.mock import Mock

from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins


def test_a_foreign_page_is_refused_without_asking_anyone(app, monkeypatch):
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    monkeypatch.setattr(net_util, "_make_blocking_http_get", request := Mock(return_value=None))
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    request.assert_not_called()
