"""Two habits of Streamlit's server that no setting switches off."""

from starlette.formparsers import MultiPartParser
from streamlit import net_util


def keep_private() -> None:
    # It moves any upload over this size to a temporary file. Zero means never.
    MultiPartParser.spool_max_size = 0
    # It asks a web service for this machine's public address when a foreign page tries to connect.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
