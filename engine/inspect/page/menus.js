// How every menu on the page takes keys. A browser lets keys change a closed menu, but choosing here is often an edit.

const knowsOpen = CSS.supports('selector(:open)');

// isOpen reports whether a menu may be showing its list, and so must be left as it is.
export const isOpen = menu => (knowsOpen ? menu.matches(':open') : document.activeElement === menu);

const choosingKey = /^(Arrow\w+|Page\w+|Home|End|[^,./])$/; // the three marks are the page's own shortcuts

addEventListener('keydown', event => {
  const menu = event.target.closest?.('select');
  if (!menu) return;
  if (knowsOpen && isOpen(menu)) {
    event.stopPropagation(); // the list has the keys, and the page's shortcuts do not
  } else if (choosingKey.test(event.key) && !event.ctrlKey && !event.metaKey) {
    event.stopPropagation();
    if (!menu.showPicker) return;
    event.preventDefault();
    menu.showPicker();
  }
}, {capture: true});

// Once a choice is made, the next Space is for the game. The browser gives the menu the focus as its list closes.
addEventListener('change', ({target}) => {
  if (target.matches('select')) setTimeout(() => isOpen(target) && knowsOpen || target.blur());
}, {capture: true});
