// Search, profiles, ask and match.
import './lib/change.js';
import {on} from './lib/dom.js';

// A short incident goes in the address, so that Back returns to its result from a citation.
on('submit', '#incident', form => form.method = encodeURIComponent(form.q.value).length < 4000 ? 'get' : 'post');
on('keydown', '#incident textarea', (field, event) => {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) field.form.requestSubmit();
});
