"""All that gdviz needs from Streamlit and that has no public interface. Check it after an upgrade."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.formparsers import MultiPartParser
from starlette.types import Scope
from streamlit import config, net_util, runtime
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer as Fold
from streamlit.proto.WidgetStates_pb2 import WidgetStates as Inputs
from streamlit.runtime.app_session import AppSession as Visit
from streamlit.runtime.scriptrunner import RerunData, get_script_run_ctx
from streamlit.runtime.state import SessionState
from streamlit.runtime.state.common import user_key_from_element_id
from streamlit.web.server import server_util
from streamlit.web.server.server_util import is_url_from_allowed_origins as is_origin_listed
from streamlit.web.server.starlette import starlette_websocket
from streamlit.web.server.starlette.starlette_app_utils import generate_xsrf_token_string
from streamlit.web.server.starlette.starlette_server_config import XSRF_COOKIE_NAME
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed as is_host_listed

__all__ = ["Fold", "Inputs", "Visit", "is_host_listed", "is_origin_listed"]


def keep_private() -> None:
    """End two habits of Streamlit's server that no setting switches off."""
    # It moves any upload over this size to a temporary file. Zero means never.
    MultiPartParser.spool_max_size = 0
    # When a foreign page tries to connect, it looks up this machine's addresses, one from a web service.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def check_pages_with(is_allowed: Callable[[str | None, str | None], bool]) -> None:
    """Have Streamlit's own connection follow gdviz's rule for an origin and a host."""
    starlette_websocket._is_origin_allowed = is_allowed  # type: ignore[assignment]


def add_xsrf_token(scope: Scope) -> None:
    """Make a request pass Streamlit's check for forgery, which compares a cookie with a header."""
    headers, token = MutableHeaders(scope=scope), generate_xsrf_token_string()
    headers["cookie"] = f"{XSRF_COOKIE_NAME}={token}"
    headers["x-xsrftoken"] = token


def forbid_overlapping_reruns() -> None:
    """Whatever the host has set, now and each time that Streamlit reads its settings again."""
    switch_off = partial(config.set_option, "runner.fastReruns", False)
    switch_off()
    config.on_config_parsed(switch_off, force_connect=True)


def keep_dropped_visits(most: int) -> None:
    """How many visits may wait for their connection to return. Streamlit's own limit is 128."""
    manager: Any = runtime.get_instance()._session_mgr
    manager._session_storage._cache._maxsize = most


def own_address() -> str:
    """Where a browser on this machine finds the page."""
    is_named = config.is_manually_set("browser.serverAddress")
    host = config.get_option("browser.serverAddress" if is_named else "server.address")
    return server_util.get_url(server_util.get_display_address(host or "localhost"))


def this_visit() -> str:
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else ""


def has_left() -> bool:
    """Whether the visitor that this thread works for has lost their connection."""
    visit = this_visit()
    return bool(visit) and not runtime.get_instance().is_active_session(visit)


def sender_of_upload(scope: Scope) -> str | None:
    """The visit that a request brings a file for, if it does."""
    found = scope.get("method") == "PUT" and re.search("/_stcore/upload_file/([^/]+)/", scope["path"])
    return found[1] if found else None


def arrived_bytes() -> dict[str, int]:
    """For each visit, the size of the files that Streamlit holds until the page has read them."""
    store: Any = runtime.get_instance().uploaded_file_mgr if runtime.exists() else None
    visits = dict(getattr(store, "file_storage", {}))
    return {visit: sum(len(file.data) for file in list(files.values())) for visit, files in visits.items()}


def forget_uploaded_files() -> None:
    """Drop Streamlit's own copy of each file that this visitor has sent."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def open_visits() -> set[Visit]:
    """Those that are connected, or may yet return. Streamlit drops the others only when somebody leaves."""
    manager: Any = runtime.get_instance()._session_mgr
    manager._session_storage._cache.expire()
    return {info.session for info in manager.list_sessions()}


def empty_visit(visit: Visit) -> None:
    """Dropping one is not enough: Streamlit's main loop holds on to the last that it served."""
    visit.shutdown()
    visit._session_state = SessionState()


def is_back_or_forward() -> bool:
    """Whether the browser's history asked for this run."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def sent_inputs() -> Inputs:
    """The values that the browser sent for this run, even those of widgets that this session never drew."""
    context = get_script_run_ctx()
    return Inputs(widgets=context.session_state.get_widget_states() if context else [])


def texts_by_key(inputs: Inputs) -> dict[str, str]:
    """Each widget's key, and its text if it has any."""
    return {user_key_from_element_id(widget.id) or "": widget.string_value for widget in inputs.widgets}


def run_again(inputs: Inputs | None = None) -> None:
    """Ask for another run, as if the browser had sent `inputs`."""
    if (context := get_script_run_ctx()) and context.script_requests:
        request = RerunData(
            context.query_string, inputs, context.page_script_hash, context_info=context.context_info
        )
        context.script_requests.request_rerun(request)
