// Keeps the keys that are pressed while a dialog waits for the server, and presses them again afterwards.

const kept = [];
let holds = 0, replaying = false, pressing = false;

addEventListener('keydown', event => {
  if (pressing || !holds && !replaying || event.key === 'Escape' && holds || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  kept.push({key: event.key, shiftKey: event.shiftKey});
}, {capture: true});

function press(key) {
  const target = document.activeElement;
  pressing = true;
  const unused = target.dispatchEvent(new KeyboardEvent('keydown', {...key, bubbles: true, cancelable: true}));
  pressing = false;
  if (!unused || !target.matches('input') || key.key.length > 1 && key.key !== 'Backspace') return;
  const erases = key.key === 'Backspace', start = target.selectionStart - (erases && target.selectionStart === target.selectionEnd);
  target.setRangeText(erases ? '' : key.key, Math.max(start, 0), target.selectionEnd, 'end');
  target.dispatchEvent(new Event('input', {bubbles: true}));
}

async function replay() {
  if (replaying) return;
  replaying = true;
  while (kept.length && !holds) {
    // What the last key began has its turn first.
    await new Promise(resolve => setTimeout(resolve));
    if (!holds) press(kept.shift());
  }
  replaying = false;
}

/** Holds key presses back until a promise settles. If it fails they are dropped, as they were meant for what it would have shown. */
export async function holding(promise) {
  holds++;
  try {
    return await promise;
  } catch (error) {
    kept.length = 0;
    throw error;
  } finally {
    holds--;
    replay();
  }
}
