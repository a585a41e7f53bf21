class NotesPage:
    def __init__(self, page):
        self.page = page
        self.title = page.locator("#title")
        self.status = page.get_by_role("status")

    def delete_button(self, name):
        return self.page.get_by_role("row").filter(has_text=name).get_by_role("button", name="Delete")
