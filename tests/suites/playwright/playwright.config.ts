import { defineConfig } from '@playwright/test';

export default defineConfig({
  reporter: 'list',
  workers: 1,
  timeout: 40_000,
  use: {
    baseURL: process.env.BASE_URL,
    testIdAttribute: 'data-qa',
    actionTimeout: 6000,
    deviceScaleFactor: 2,
    launchOptions: { executablePath: process.env.BROWSER_PATH, args: ['--user-agent=Own agent'] },
  },
  projects: [
    { name: 'login', testMatch: '*.spec.mjs', retries: 1 },
    { name: 'notes', testMatch: '*.spec.ts' },
  ],
});
