// The steps of the shop example, filled in for shop.mjs.

import { expect, type Page } from '@playwright/test';
import { Refused } from './eventour/runtime';

export class Steps {
  private items = 0;

  constructor(readonly page: Page) {}

  async setUp(): Promise<void> {
    await this.page.goto('/');
  }

  async tearDown(): Promise<void> {}

  async browseTheCatalogue(): Promise<void> {
    await this.press('Catalogue', 'Catalogue');
  }

  async addToCart(): Promise<void> {
    await this.press('Add to cart', 'Your cart');
    await expect(this.page.getByRole('status')).toHaveText(`Items: ${++this.items}`);
  }

  async pay(): Promise<void> {
    await this.press('Pay', 'Thank you');
  }

  async cancelTheOrder(): Promise<void> {
    await this.press('Cancel', 'Order cancelled');
  }

  async enterCredentials(): Promise<void> {
    await this.press('Log in', 'Who are you?');
  }

  async seeTheErrorMessage(): Promise<void> {
    await this.press('Submit', 'Wrong password', 'guess');
  }

  async seeTheGreeting(): Promise<void> {
    await this.press('Submit', 'Hello, Ada', 'sesame');
  }

  // A page that lacks the button refuses the step.
  private async press(name: string, heading: string, password?: string): Promise<void> {
    const button = this.page.getByRole('button', { name });
    if (!(await button.isVisible())) throw new Refused();
    if (password) await this.page.getByLabel('Password').fill(password);
    await Promise.all([this.page.waitForEvent('load'), button.click()]);
    expect(await this.page.getByRole('heading').textContent()).toBe(heading);
  }
}
