"""What gdviz holds to, whatever Streamlit or a service would have."""

import subprocess
import sys

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from tests.browser.driver import APP, serve

# Those of Community Cloud, and no browser.
FORCED = {"runner.fastReruns": True, "browser.gatherUsageStats": True, "server.headless": True}
START = f"""
import asyncio
from streamlit import config
from app import app

async def start():
    async with app.lifespan()(None):
        print("at the start:", config.get_option("runner.fastReruns"))
        config.get_config_options(force_reparse=True, options_from_flags={FORCED})
        print("read again:", config.get_option("runner.fastReruns"))

config.get_config_options(force_reparse=True, options_from_flags={FORCED})
asyncio.run(start())
"""


def test_reruns_never_overlap_and_telemetry_is_announced():
    printed = subprocess.check_output([sys.executable, "-c", START], cwd=APP.parent, text=True)
    assert "at the start: False" in printed and "read again: False" in printed
    assert "switches runner.fastReruns off" in printed and "send usage statistics" in printed


def test_a_visit_returns_after_two_hundred_others_have_dropped():
    def visit_of(line):
        line.send(BackMsg(rerun_script={}).SerializeToString())
        while not (message := ForwardMsg.FromString(line.recv(60))).HasField("new_session"):
            pass
        return message.new_session.initialize.session_id

    with serve() as (address, _):
        stream = f"{address.replace('http', 'ws')}/_stcore/stream"
        options = {"proxy": None, "max_size": None, "max_queue": None}
        with connect(stream, **options) as line:
            first = visit_of(line)
        for _ in range(200):
            with connect(stream, **options):
                pass
        with connect(stream, subprotocols=["streamlit", "no-token", first], **options) as line:
            assert visit_of(line) == first
