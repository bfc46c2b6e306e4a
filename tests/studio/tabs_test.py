"""Several tabs and studios on one config. Nobody's work may be lost."""

import json

from page_test import CONFIG, Case
from studio import Studio, wait_for


def with_angle(angle):
    return CONFIG.replace("angle = 90", f"angle = {angle}")


class Tabs(Case):
    def new_tab(self, address):
        """Goes to a new tab, and returns the one that was left."""
        left = self.browser.current_window_handle
        self.browser.switch_to.new_window()
        self.addCleanup(self.close_tab, self.browser.current_window_handle, left)
        self.browser.get(address)
        self.studio.settle()
        return left

    def close_tab(self, tab, then):
        if tab in self.browser.window_handles:
            self.browser.switch_to.window(tab)
            self.browser.close()
        self.browser.switch_to.window(then)

    def unsaved(self):
        try:
            return sorted(json.loads(file.read_text())["text"]
                          for file in self.studio.folder.glob(".*.unsaved"))
        except FileNotFoundError:
            return None

    def set_angle(self, angle):
        self.studio.type("magnets.angle", str(angle))
        self.studio.await_text(f"angle = {angle}")
        wait_for(lambda: with_angle(angle) in (self.unsaved() or []))

    def expect_after_reload(self, text):
        self.browser.refresh()
        self.studio.settle()
        self.assertEqual(self.studio.text(), text)

    def expect_both_to_keep_their_work(self, second_address):
        studio = self.studio
        self.set_angle(70)
        first = self.new_tab(second_address)
        second = self.browser.current_window_handle
        self.assertEqual(studio.text(), with_angle(70))
        self.set_angle(50)
        self.expect_after_reload(with_angle(50))
        self.browser.switch_to.window(first)
        self.expect_after_reload(with_angle(70))
        studio.click("Save")
        wait_for(lambda: self.file.read_text() == with_angle(70))
        self.browser.switch_to.window(second)
        self.expect_after_reload(with_angle(50))
        studio.click("Save")
        wait_for(lambda: "Not saved" in studio.words("#notice"))
        self.assertEqual(self.file.read_text(), with_angle(70))
        studio.click("Keep mine")
        wait_for(lambda: self.file.read_text() == with_angle(50))
        wait_for(lambda: self.unsaved() == [with_angle(70)])
        self.expect_after_reload(with_angle(50))
        studio.click("Open")
        studio.await_text("angle = 70")

    def test_two_tabs_keep_their_own_work_and_the_save_that_is_replaced(self):
        self.studio.open("a.toml", CONFIG)
        self.expect_both_to_keep_their_work(self.studio.address)

    def test_so_do_two_studios(self):
        self.studio.open("a.toml", CONFIG)
        other = Studio(self.studio.build, self.browser)
        self.addCleanup(other.close)
        other.serve(self.file)
        self.expect_both_to_keep_their_work(other.address)

    def test_a_closed_tabs_work_is_offered_until_it_is_discarded(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        first = self.new_tab(studio.address)
        self.set_angle(50)
        self.close_tab(self.browser.current_window_handle, first)
        self.set_angle(70)
        studio.click("Save")
        wait_for(lambda: self.file.read_text() == with_angle(70))
        self.assertIn(with_angle(50), self.unsaved())
        studio.click("Open")
        studio.await_text("angle = 50")
        studio.click("Open the saved file")
        studio.await_text("angle = 70")
        studio.click("Discard")
        studio.click("Discard it")
        wait_for(lambda: self.unsaved() == [] and studio.words("#versions") == "")

    def restart(self, *arguments):
        studio = self.studio
        studio.server.kill()
        studio.server.wait()
        wait_for(lambda: "does not answer" in studio.words("#lost"))
        studio.find("#show-text").click()
        studio.find("#text").send_keys("# typed while it was away")
        studio.serve(*arguments, port=studio.port)
        wait_for(lambda: "started again" in studio.words("#lost"))
        return self.new_tab(studio.address)

    def test_the_tabs_from_before_and_after_a_restart_both_keep_their_work(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        old = self.restart("a.toml")
        new = self.browser.current_window_handle
        studio.type("magnets.angle", "50")
        studio.await_text("angle = 50")
        wanted = studio.text()
        self.browser.switch_to.window(old)
        wait_for(lambda: studio.words("#lost") == "")
        typed = studio.text()
        self.assertIn("away", typed)
        wait_for(lambda: self.unsaved() == sorted([wanted, typed]), 20)
        self.expect_after_reload(typed)
        self.browser.switch_to.window(new)
        self.expect_after_reload(wanted)

    def test_a_tab_writes_nothing_into_the_folder_of_the_next_studio(self):
        studio = self.studio
        studio.open("a.toml", CONFIG)
        elsewhere = studio.folder / "elsewhere"
        elsewhere.mkdir()
        (elsewhere / "a.toml").write_text(CONFIG)
        self.browser.switch_to.window(self.restart("elsewhere/a.toml"))
        wait_for(lambda: "another folder" in studio.words("#lost"), 20)
        self.assertEqual([file.name for file in elsewhere.iterdir()], ["a.toml"])

    def test_the_first_releases_unsaved_file_opens_and_a_save_leaves_nothing_behind(self):
        studio = self.studio
        (studio.folder / ".a.toml.unsaved").write_text(
            json.dumps({"base": CONFIG, "text": with_angle(70)}))
        studio.open("a.toml", CONFIG)
        self.assertEqual(studio.text(), with_angle(70))
        self.set_angle(60)
        self.assertEqual(self.unsaved(), [with_angle(60)])
        studio.click("Save")
        wait_for(lambda: self.file.read_text() == with_angle(60) and self.unsaved() == [])
