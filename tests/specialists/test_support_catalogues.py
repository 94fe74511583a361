"""A key that no catalogue holds is rendered as nothing, so a slip in one would go unseen."""

import re
from importlib.resources import files

from frontdesk_core.replies.rendering import catalogue


def test_every_key_of_the_two_agents_has_a_wording():
    sources = [files("frontdesk_core") / "descriptions.py"]
    sources += [path for name in ("frontdesk_support", "frontdesk_customer_data") for path in files(name).iterdir()]
    code = "".join(path.read_text() for path in sources if path.name.endswith(".py"))
    assert not set(re.findall(r'say\(\s*"([^"]+)"', code)) - catalogue("en").keys()
