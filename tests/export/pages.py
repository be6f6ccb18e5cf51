import base64
import gzip
import json
import re


def unpacked(page):
    """What the script of a static page reads."""
    [packed] = re.findall(r'id="packed">([\w+/=]*)</script>', page)
    return json.loads(gzip.decompress(base64.b64decode(packed)))
