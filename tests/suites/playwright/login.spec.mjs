import { expect, test } from '@playwright/test';

test('logs in', async ({ page }) => {
  await page.goto('/login');
  await page.getByLabel('Password').fill('literal-Passw0rd');
  await Promise.all([page.waitForURL('/'), page.click('#login')]);
  await expect(page).toHaveTitle('Notes');
});

test('passes on a retry', async ({}, { retry }) => {
  expect(retry).toBe(process.env.RELEASE === 'new' ? 1 : 0);
});

test.skip('is skipped', async () => {});
