import { test, expect } from '@playwright/test';

test('test', async ({ page }) => {
  await page.goto('http://127.0.0.1:8001/login');
  await page.getByRole('textbox', { name: 'Username' }).click();
  await page.getByRole('textbox', { name: 'Username' }).fill('shopper');
  await page.getByRole('textbox', { name: 'Username' }).press('Tab');
  await page.getByRole('textbox', { name: 'Password' }).fill('tea-for-two-2048');
  await page.getByRole('button', { name: 'Log in' }).click();
  await page.getByTestId('add-earl-grey').click();
  await page.getByTestId('add-teapot').click();
  await page.getByTestId('cart-link').click();
  await expect(page.locator('#cart-total')).toContainText('$42.50');
  await page.getByRole('link', { name: 'Proceed to checkout' }).click();
  await page.getByRole('textbox', { name: 'Recipient' }).fill('Front desk');
  await page.getByRole('textbox', { name: 'Recipient' }).press('Tab');
  await page.getByRole('textbox', { name: 'Address' }).fill('1 Example Street');
  await page.getByLabel('Delivery').selectOption('express');
  await page.getByRole('checkbox', { name: 'Wrap as a gift' }).check();
  await page.getByRole('button', { name: 'Place order' }).click();
  await expect(page.getByRole('heading', { name: 'Thank you for your order' })).toBeVisible();
});