// What every page has: the theme, the search key, menus and dialogs.
import {all, on, one, typing} from './lib/dom.js';

const root = document.documentElement;

// The server reads the cookie, so no page flashes in the other theme. Choosing the system's theme follows the system again.
on('click', '#theme', () => {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const theme = (root.dataset.theme || system) === 'dark' ? 'light' : 'dark';
  root.dataset.theme = theme === system ? '' : theme;
  document.cookie = `dossier_theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

on('click', '[data-opens]', button => one(`#${button.dataset.opens}`).showModal());
on('click', '[data-closes]', button => button.closest('dialog').close());
on('change', 'form[data-auto] select', select => select.form.requestSubmit());

document.addEventListener('click', event => {
  for (const menu of all('.menu[open]')) {
    if (!one('summary', menu).contains(event.target)) menu.open = false;
  }
});

function steerMenu(menu, event) {
  const items = all('a, button', menu), step = {ArrowDown: 1, ArrowUp: -1}[event.key];
  if (step) {
    items.at((items.indexOf(document.activeElement) + step) % items.length).focus();
    event.preventDefault();
  } else if (event.key === 'Escape') {
    menu.open = false;
    one('summary', menu).focus();
    event.preventDefault();
  }
}

document.addEventListener('keydown', event => {
  const menu = one('.menu[open]'), finder = one('.finder input');
  if (menu) {
    steerMenu(menu, event);
  } else if (event.key === '/' && finder && !typing(event)) {
    event.preventDefault();
    finder.focus();
  } else if (event.key === 'Escape' && event.target === finder) {
    finder.blur();
  }
});
