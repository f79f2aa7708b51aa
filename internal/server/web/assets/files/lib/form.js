// Forms whose work is a call of the API.
import {all, on, one} from './dom.js';
import {complain} from './toast.js';

/**
 * Gives a form's fields to send, as an object, and keeps its buttons off meanwhile.
 * A failure is shown in the form's .problem element, and what was typed stays.
 */
export function onSubmit(selector, send) {
  on('submit', selector, async (form, event) => {
    event.preventDefault();
    const problem = one('.problem', form), buttons = all('button:enabled', form);
    const fields = Object.fromEntries(new FormData(form, event.submitter));
    problem?.replaceChildren();
    buttons.forEach(button => button.disabled = true);
    try {
      await send(fields, form);
    } catch (error) {
      if (problem) problem.textContent = error.message;
      else complain(error);
    } finally {
      buttons.forEach(button => button.disabled = false);
    }
  });
}
