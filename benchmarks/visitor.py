"""A visitor with no browser: it speaks Streamlit's protocol, so hundreds fit on a small machine."""

import json
import re
import time
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect


class Visitor:
    def __init__(self, address: str, query: str = "") -> None:
        self.address, self.query = address, query
        self.widgets: dict[str, Any] = {}  # by label
        self.heard = b""  # all that the last rerun sent
        self.faults: list[str] = []
        self.web = requests.Session()
        self.web.trust_env = False
        self.web.get(f"{address}/_stcore/health")  # sets the cookie that an upload needs
        self.socket = connect(
            address.replace("http", "ws") + "/_stcore/stream", max_size=None, max_queue=None, proxy=None
        )
        self.rerun()

    def send(self, *changes: WidgetState) -> None:
        request = BackMsg()
        request.rerun_script.query_string = self.query
        request.rerun_script.widget_states.widgets.extend(changes)
        self.socket.send(request.SerializeToString())

    def rerun(self, *changes: WidgetState) -> float:
        """Return the milliseconds until the page was complete."""
        began, self.heard = time.perf_counter(), b""
        self.send(*changes)
        while not (message := self._receive()).HasField("script_finished") or message.script_finished:
            pass  # any status but zero is a run that gave way to another
        return 1000 * (time.perf_counter() - began)

    def moved(self, label: str, option: str) -> WidgetState:
        return WidgetState(id=self.widgets[label].id, string_array_value={"data": [option]})

    def slide(self, label: str, option: str) -> float:
        return self.rerun(self.moved(label, option))

    def drag(self, until: float, pace: int = 50) -> list[float]:
        """Sweep the rate, asking for `pace` pictures a second. Return the milliseconds that each took."""
        [route] = set(re.findall(rb"visit/[\w-]+/live", self.heard))
        rates, times = [float(option) for option in self.widgets["Learning rate"].options], []
        with connect(f"{self.address.replace('http', 'ws')}/{route.decode()}", proxy=None) as line:
            while (began := time.monotonic()) < until:
                changes = {"learning_rate": rates[len(times) % len(rates)]}
                glimpse = {"changes": changes, "held": "learning_rate"}
                line.send(json.dumps({"number": len(times), "request": {"glimpse": glimpse}}))
                if b'"chart"' not in (answer := line.recv(timeout=120, decode=False)):
                    self.faults.append(answer.decode())
                times.append(1000 * (time.monotonic() - began))
                time.sleep(max(began + 1 / pace - time.monotonic(), 0))
        return times

    def upload(self, content: bytes) -> None:
        self.rerun(WidgetState(id=self.widgets["Use your own data"].id, trigger_value=True))
        request = BackMsg(file_urls_request={"file_names": ["data.csv"], "session_id": self.session_id})
        self.socket.send(request.SerializeToString())
        while not (message := self._receive()).HasField("file_urls_response"):
            pass
        [urls] = message.file_urls_response.file_urls
        token = {"X-Xsrftoken": self.web.cookies["_streamlit_xsrf"]}
        self.web.put(
            self.address + urls.upload_url, files={"file": content}, headers=token
        ).raise_for_status()
        file = {"name": "data.csv", "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        state = {"uploaded_file_info": [file]}
        self.rerun(WidgetState(id=self.widgets["file_uploader"].id, file_uploader_state_value=state))
        if b"no room" in self.heard:
            self.faults.append("an upload was refused")

    def download(self, label: str) -> bytes:
        tab = WidgetState(id=self.widgets["tabs"].id, string_value="Export")
        self.rerun(tab)
        self.rerun(tab, WidgetState(id=self.widgets[label].id, trigger_value=True))
        [route] = set(re.findall(rb"visit/[\w-]+/download/[\w-]+", self.heard))
        answer = self.web.get(f"{self.address}/{route.decode()}", timeout=120)
        answer.raise_for_status()
        return answer.content

    def _receive(self) -> ForwardMsg:
        data = self.socket.recv(timeout=120, decode=False)
        self.heard += data
        message = ForwardMsg.FromString(data)
        if message.new_session.initialize.session_id:
            self.session_id = message.new_session.initialize.session_id
        if message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        if message.delta.add_block.HasField("tab_container"):
            self.widgets.setdefault("tabs", message.delta.add_block.tab_container)
        element = message.delta.new_element
        if element.HasField("exception"):
            self.faults.append(element.exception.message)
        elif element.HasField("slider"):
            self.widgets[element.slider.label] = element.slider
        elif element.HasField("file_uploader"):
            self.widgets["file_uploader"] = element.file_uploader
        elif element.HasField("button"):
            self.widgets[element.button.label] = element.button
        return message
