"""The wheel works in a clean environment outside the checkout, with its fonts, maps and migrations."""

import asyncio

from tools import installs


def test_the_installed_wheel_plays_both_demos_and_serves(tmp_path):
    command = installs.from_wheel(tmp_path)
    installs.check_demo(command, tmp_path, "foxtrot")
    installs.check_demo(command, tmp_path, "fortress", "--settings", "turn_limit=2", result="A draw")
    asyncio.run(installs.check_serving(command, tmp_path))
    assert list(tmp_path.glob("env/lib/*/site-packages/sealed_orders-*/licenses/render/fonts/OFL.txt"))
