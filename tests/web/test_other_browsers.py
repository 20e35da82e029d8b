"""A hand, a reload and the host's page in Firefox and in WebKit, driven by Selenium."""

import asyncio
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from games import PATIENCE, ROOT
from served import at_a_table

pytestmark = pytest.mark.browser

ENTER = "\ue007"  # in WebDriver's code
NO_SECURE_CONTEXT = "table.test"  # Firefox is told that this name is the loopback address


def program(*names):
    found = shutil.which(names[0]) or shutil.which(names[-1], path=f"{os.environ['PATH']}:{ROOT}/.tools/gecko/bin")
    assert found, f"These tests need {names[0]} on the PATH."
    return found


@contextmanager
def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.localDomains", NO_SECURE_CONTEXT)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield browser


@contextmanager
def webkit():
    from selenium import webdriver

    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    with ExitStack() as stack:
        screen = stack.enter_context(subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE))
        stack.callback(screen.terminate)
        env = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
        yield stack.enter_context(
            webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env))
        )


class Window:
    def __init__(self, browser):
        self.browser = browser

    def until(self, condition, *arguments):
        from selenium.webdriver.support.wait import WebDriverWait

        return WebDriverWait(self.browser, PATIENCE, 0.1).until(
            lambda browser: browser.execute_script(condition, *arguments)
        )

    def find(self, selector):
        return self.until(
            """const found = document.querySelector(arguments[0]);
            return !document.body.classList.contains("resting") && found?.offsetHeight && !found.disabled && found""",
            selector,
        )

    def press(self, *selectors):
        for selector in selectors:
            self.find(selector).click()

    def sees(self, selector, text):
        self.until("return document.querySelector(arguments[0])?.textContent.includes(arguments[1])", selector, text)


def play_a_hand_and_host(browser, link, host_link):
    window = Window(browser)
    browser.get(link)
    window.find("#name").send_keys("Ann", ENTER)
    window.press("#ready", "#tiles :nth-child(3)", "#signs [value='*']", "#tiles :nth-child(4)")
    window.sees("#steps", "3 × 4 = 12")
    browser.refresh()
    window.sees("#steps", "3 × 4 = 12")
    window.find("#answer").send_keys("12*2*1", ENTER)
    window.sees("#said", "takes the hand")
    is_secure = browser.execute_script("return isSecureContext")

    browser.get(host_link)
    window.sees("#top", "Ann")
    browser.get(browser.current_url)  # in Firefox that resets history.state
    window.until("return document.getElementById('qr').naturalWidth")
    window.press("#orders [value=next]")
    window.sees("#host-hand", "Hand 2")
    window.press("#end-the-game", "#yes")
    window.sees("#everyone", "Ann10")
    return is_secure


@pytest.mark.parametrize("kind, host", [(firefox, NO_SECURE_CONTEXT), (webkit, "127.0.0.1")])
@at_a_table()
async def test_a_hand_a_reload_and_the_hosts_page(table, kind, host, monkeypatch):
    for name in "SE_OFFLINE", "SE_AVOID_STATS":
        monkeypatch.setenv(name, "true")

    await table.start("Bo")  # so that the game goes on when Ann's window becomes the host's

    def story():
        with kind() as browser:
            return play_a_hand_and_host(browser, *(link.replace("127.0.0.1", host) for link in table.links[:2]))

    assert await asyncio.to_thread(story) == (host != NO_SECURE_CONTEXT)
