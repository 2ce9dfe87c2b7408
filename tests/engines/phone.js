// What the phone's tests ask of the page.
window.phone = {
  name: element => element.cloneNode().outerHTML.slice(0, 90) + element.textContent.slice(0, 20),

  controls: () => [...document.querySelectorAll(
    'a[href], button, input, select, summary, textarea, [role=button], [role=slider]',
  )].filter(each => !each.disabled && each.checkVisibility({visibilityProperty: true})),

  // A control may be scrolled to, but then it must be large, uncovered and in the safe area.
  awkward: safe => phone.controls().flatMap(control => {
    control.scrollIntoView({block: 'center', inline: 'nearest'});
    const {left, top, right, bottom, width, height} = control.getBoundingClientRect();
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    const typed = control.matches('textarea, select, [type=text]');
    return Object.entries({
      'small': Math.min(width, height) < 43.5,
      'covered': !control.contains(hit),
      'outside the safe area': Math.min(left - safe.left, top - safe.top,
        innerWidth - safe.right - right, innerHeight - safe.bottom - bottom) < -0.5,
      'iOS would zoom in on it': typed && parseFloat(getComputedStyle(control).fontSize) < 16,
    }).filter(([, so]) => so).map(([fault]) => `${fault}: ${phone.name(control)}`);
  }),

  selectable() {
    const texts = document.createTreeWalker(document.querySelector('#stage'), NodeFilter.SHOW_TEXT);
    const found = new Set();
    while (texts.nextNode()) {
      const parent = texts.currentNode.parentElement;
      if (!texts.currentNode.data.trim() || !parent.checkVisibility()) continue;
      // Reports and messages are there to be copied.
      if (parent.closest('table, [role=log], [role=status]')) continue;
      if (getComputedStyle(parent).userSelect !== 'none') found.add(phone.name(parent));
    }
    return [...found];
  },

  async serious() {
    // Hidden particles are decoration, and there are thousands of them.
    const {violations} = await axe.run({exclude: ['.mizzle-stage[aria-hidden=true]']},
      {resultTypes: ['violations']});
    return violations.filter(({impact}) => ['serious', 'critical'].includes(impact))
      .map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary}`);
  },
};
