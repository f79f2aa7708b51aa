// The settings' forms that are more than one call with their fields.
import {api} from './lib/api.js';
import {listOf, refresh} from './lib/change.js';
import {on, one} from './lib/dom.js';
import {onSubmit} from './lib/form.js';

onSubmit('#interests', async ({countries, products}, form) => {
  await api('PUT', '/api/interests', {sectors: new FormData(form).getAll('sectors'), countries: listOf(countries), products: listOf(products)});
  await refresh(form);
});

on('click', '[data-grades]', ({dataset}) => {
  const fields = one('#grade').elements;
  fields.source.value = dataset.grades;
  fields.grade.focus();
});

onSubmit('#password', async fields => {
  await api('PUT', '/api/me/password', fields);
  location.assign('/login');
});

onSubmit('#token', async (fields, form) => {
  const token = await api('POST', form.dataset.path, fields);
  await refresh(form);
  one('#secret').hidden = false;
  Object.assign(one('#secret input'), {value: token.secret}).select();
});
