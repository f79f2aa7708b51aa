// The editor of an operator. A field that is sent stops following the records, so only what was changed is.
import {api} from './lib/api.js';
import {listOf, refresh} from './lib/change.js';
import {all, on, one} from './lib/dom.js';
import {onSubmit} from './lib/form.js';

function changed(field) {
  if (field.type === 'checkbox') return field.checked !== field.defaultChecked;
  return field.options ? !field.selectedOptions[0].defaultSelected : field.value.trim() !== field.defaultValue.trim();
}

function valueOf(field) {
  if (field.type === 'checkbox') return field.checked;
  return field.type === 'textarea' ? listOf(field.value, '\n') : field.value.trim();
}

function productOf(row) {
  const record = JSON.parse(row.dataset.record);
  for (const field of all('input', row).filter(changed)) {
    // What else the record says of the old name, or of the old versions, no longer holds.
    const outdated = field.dataset.key.startsWith('version') ? ['versionText'] : ['cpe', 'ecosystem', 'package', 'purl'];
    for (const key of outdated) delete record[key];
    record[field.dataset.key] = valueOf(field);
  }
  return record;
}

onSubmit('#correction', async (_, form) => {
  const correction = Object.fromEntries(all('[name]', form).filter(changed).map(field => [field.name, valueOf(field)]));
  if (all('#gains input').some(changed)) correction.gains = all('#gains :checked').map(field => field.value);
  const rows = all('#affected tbody tr').filter(row => all('input', row).some(field => field.value.trim()));
  if (rows.length !== Number(one('#affected').dataset.count) || all('#affected input').some(changed)) correction.affected = rows.map(productOf);
  await api('PATCH', form.dataset.path, correction);
  await refresh(form);
});

on('click', '#add-product', () => {
  one('#affected tbody').append(one('#blank').content.cloneNode(true));
  one('#affected tbody tr:last-child input').focus();
});

on('click', '[data-drops]', button => {
  button.closest('tr').remove();
  one('#add-product').focus();
});
