import { expect, test } from '@playwright/test';
import { randomUUID } from 'node:crypto';
import { NotesPage } from './pages';

test.beforeEach(async ({ page }) => {
  await page.goto('/');
});

test('deletes', async ({ page }) => {
  const [notes, name] = [new NotesPage(page), `note-${randomUUID().slice(0, 8)}`];
  await notes.title.fill(name);
  await page.getByRole('button', { name: 'Add' }).click();
  page.once('dialog', (dialog) => dialog.accept());
  await notes.deleteButton(name).click();
  await expect(page.getByRole('status')).toHaveText('Done');
});

test('keeps its route and its device', async ({ page }) => {
  await page.route('**/backup', (route) => route.fulfill({ body: 'Mocked' }));
  await page.getByRole('button', { name: 'Sync' }).click();
  await expect(page.getByRole('status')).toHaveText('Mocked');
  await expect(page.getByTestId('count')).toHaveText('3');
  expect(await page.evaluate('[devicePixelRatio, navigator.userAgent]')).toEqual([2, 'Own agent']);
});

test('cannot pass a check of absence by a broken locator', async ({ page }) => {
  const title = new NotesPage(page).title;
  await title.fill('Draft');
  if (process.env.RELEASE === 'new') await expect(title).toBeHidden({ timeout: 300 });
});

test('cannot pass by a locator that another test has had healed', async ({ page }) => {
  const isNew = process.env.RELEASE === 'new';
  if (!isNew) await page.getByLabel('Title').evaluate((field) => field.remove());
  await expect(new NotesPage(page).title).toHaveCount(0, { timeout: 300 });
});

test('publishes', async ({ page }) => {
  await page.getByRole('button', { name: 'Publish' }).click();
  await expect(page.getByRole('status')).toHaveText('Done');
});
