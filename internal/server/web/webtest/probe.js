// Runs before each page's own scripts, and tells the test when the page is at rest.
{
  let busy = 0, leaving = false, clicking = null;
  const said = [];

  // What an event has begun, such as autofocus or a form's navigation, has happened by the task after the next frame.
  function untilDrawn() {
    busy++;
    requestAnimationFrame(() => setTimeout(() => busy--));
  }
  for (const type of ['load', 'keydown', 'click', 'input', 'drop']) addEventListener(type, untilDrawn, true);
  navigation.addEventListener('navigate', event => leaving ||= !event.destination.sameDocument && event.downloadRequest === null);

  // An answer redraws the page, so it waits for a click that has been aimed.
  for (const [owner, name] of [[window, 'fetch'], [Response.prototype, 'text'], [Response.prototype, 'json'], [Response.prototype, 'blob'], [Blob.prototype, 'arrayBuffer']]) {
    const real = owner[name];
    owner[name] = async function (...args) {
      busy++;
      try {
        return await real.apply(this, args);
      } finally {
        await clicking;
        busy--;
        untilDrawn();
      }
    };
  }

  new MutationObserver(records => {
    for (const {target, addedNodes} of records) {
      if (target.matches?.('[role=status]')) said.push(...[...addedNodes].map(node => node.textContent));
    }
  }).observe(document, {childList: true, subtree: true});

  function middleOf(element) {
    const box = element.getClientRects()[0];
    return box && [box.x + box.width / 2, box.y + box.height / 2];
  }

  window.probe = {
    said,
    atRest: () => document.readyState === 'complete' && !busy && !leaving,

    /** Returns the point at which a click would hit an element, or null if none would yet. */
    async aim(selector) {
      const element = document.querySelector(selector);
      if (!probe.atRest() || !element || element.disabled) return null;
      element.scrollIntoViewIfNeeded();
      const before = middleOf(element);
      await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
      const point = middleOf(element);
      if (!point || String(point) !== String(before) || !probe.atRest() || !element.contains(document.elementFromPoint(...point))) return null;
      clicking = new Promise(done => addEventListener('click', () => setTimeout(done), {capture: true, once: true}));
      return point;
    },
  };
}
