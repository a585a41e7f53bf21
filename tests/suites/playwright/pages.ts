import type { Page } from '@playwright/test';

export class NotesPage {
  constructor(private readonly page: Page) {}

  get title() {
    return this.page.locator('#title');
  }

  deleteButton(name: string) {
    return this.page.getByRole('row').filter({ hasText: name }).getByRole('button', { name: 'Delete' });
  }
}
