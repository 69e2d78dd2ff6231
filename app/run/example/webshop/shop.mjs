// A small web shop: the system under test. It knows nothing of Eventour.
// It listens where BASE_URL says. With SHOP_FAULT set, one wrong password locks the customer out.

import { createServer } from 'node:http';

const base = new URL(process.env.BASE_URL ?? 'http://localhost:3000');
const visits = [];

const button = (label, action) => `<button formaction="/${action}">${label}</button>`;
const catalogue = button('Catalogue', 'catalogue');
const logIn = button('Log in', 'login');

// Each page returns its heading and its controls.
const pages = {
  '/': () => ['Welcome to the shop', catalogue],
  '/catalogue': () => ['Catalogue', catalogue + button('Add to cart', 'add')],
  '/add': visit => (visit.items++, ['Your cart', catalogue + logIn]),
  '/login': () => ['Who are you?', '<label>Password <input name="password"></label>' + button('Submit', 'submit')],
  '/submit': (visit, form) => {
    if (form.get('password') === 'sesame' && !visit.locked) return ['Hello, Ada', button('Pay', 'pay') + button('Cancel', 'cancel')];
    visit.locked = Boolean(process.env.SHOP_FAULT);
    return ['Wrong password', logIn];
  },
  '/pay': visit => ((visit.items = 0), ['Thank you', '']),
  '/cancel': visit => ((visit.items = 0), ['Order cancelled', '']),
};

createServer((request, response) => {
  const url = new URL(request.url, base);
  if (!Object.hasOwn(pages, url.pathname)) return response.writeHead(404).end();
  let number = Number(request.headers.cookie?.match(/visit=(\d+)/)?.[1]);
  if (!visits[number]) number = visits.push({ items: 0, locked: false }) - 1;
  const [heading, controls] = pages[url.pathname](visits[number], url.searchParams);
  response.writeHead(200, { 'Content-Type': 'text/html', 'Set-Cookie': `visit=${number}` });
  response.end(`<!doctype html><title>Shop</title><h1>${heading}</h1><p role="status">Items: ${visits[number].items}</p><form>${controls}</form>`);
}).listen(base.port, base.hostname);
