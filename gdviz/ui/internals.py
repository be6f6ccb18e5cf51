"""All that gdviz needs from Streamlit and that has no public interface. Check it after an upgrade."""

from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.runtime.scriptrunner import get_script_run_ctx


def keep_private() -> None:
    """End two habits of Streamlit's server that no setting switches off."""
    # It moves any upload over this size to a temporary file. Zero means never.
    MultiPartParser.spool_max_size = 0
    # It asks a web service for this machine's public address when a foreign page tries to connect.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def forget_uploaded_files() -> None:
    """Drop Streamlit's own copy of each file that this visitor has sent."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)
