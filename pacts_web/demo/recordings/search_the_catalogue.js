const { chromium } = require('playwright');

(async () => {
  const browser = await chromium.launch({
    headless: false
  });
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.goto('http://127.0.0.1:8001/');
  await page.getByRole('searchbox', { name: 'Find a product' }).click();
  await page.getByRole('searchbox', { name: 'Find a product' }).fill('green tea');
  await page.getByRole('button', { name: 'Search' }).click();
  // await expect(page.getByTestId('result-count')).toContainText('2 products');
  // await expect(page.getByRole('heading', { name: 'Spring Sencha' })).toBeVisible();
  await page.getByRole('link', { name: 'Show all' }).click();
  // await expect(page.getByTestId('result-count')).toContainText('6 products');

  // ---------------------
  await context.close();
  await browser.close();
})();