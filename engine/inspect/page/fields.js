// A value and its parts, as rows of editors.

import {refreshAll} from './api.js';
import {colourEditor} from './colour.js';
import {el, rebuild, reconcile, setText, toast} from './dom.js';
import {choiceMenu, editorFor, keyOf} from './editors.js';
import {count} from './format.js';
import {edit} from './game.js';
import {keep} from './kept.js';

export {keyOf};

const pageSize = 50;

// By path, the first element that is shown, or -1 for a part that has been closed.
export const open = keep('open', () => open) ?? {};

// makeField returns the editor of one value. A node is the game's description of a value: `first` is the first,
// and the element's update method takes later ones. `target` names the component or resource that
// the value is in, and `path` leads to the value, beginning with the root's name.
export function makeField(first, target, path, {title = first.name, before = null, actions = []} = {}) {
  const key = path.join('\n');
  const problem = el('div.problem', {role: 'alert'});
  const problems = new Map(); // by the steps to the part that was refused, since a row may have several boxes
  let node = first;

  function setProblem(steps, message) {
    const subject = message.startsWith(steps.at(-1) + ' ') ? [] : steps; // a rule's message may name the part itself
    if (message) problems.set(steps.join(), [...subject, message].join(' '));
    else problems.delete(steps.join());
    setText(problem, [...problems.values()].join('\n'));
  }

  // change asks for an edit of this value, or of the part at `steps` below it. It returns whether the game accepted.
  async function change(request, steps = []) {
    // A box that is left by a click makes its edit then, and the click may take the field away before its message is read.
    const leaving = request.action === undefined && !request.gesture && !field.matches(':focus-within');
    try {
      await edit({op: 'field', ...target, path: [...path.slice(1), ...steps], ...request});
      setProblem(steps, '');
      if (steps.length === 0) row.querySelector('[aria-invalid]')?.forget();
      return true;
    } catch (error) {
      setProblem(steps, error.message);
      if (leaving || !field.checkVisibility()) toast(new Error(`${[field.dataset.path, ...steps].join('.')}: ${error.message}`));
      else problem.scrollIntoView({block: 'nearest'});
      return false;
    }
  }
  const show = offset => {
    open[key] = offset;
    refreshAll();
  };
  const access = {change, clearProblem: steps => setProblem(steps, '')};

  const expander = el('button.bare.twist', {ariaLabel: 'Parts', onclick: () => show(node.open ? -1 : 0)});
  const name = el('span', {title: `${title}: ${first.type}`, onclick: () => expander.ariaExpanded && expander.click()}, title);
  const editor = (first.colour ? colourEditor : editorFor)(first, access);
  const menu = first.menu && choiceMenu(first, access);
  if (menu) editor.prepend(menu);
  const own = el('span');
  const parts = el('div.parts');
  const pager = el('div.pager');
  const row = el('div.row', el('div.label', {'--depth': path.length - 1}, before, expander, name), editor, el('div.actions', own, actions));
  const field = el('div.field', row, problem, editor.panel, parts, pager);
  field.dataset.path = [target.title, ...path.slice(1)].join('.');

  function makePart(child) {
    const removable = node.kind === 'list' || node.kind === 'map';
    const remove = action('×', 'Delete this element', () => change({action: 'delete', text: child.name}));
    return makeField(child, target, [...path, child.name], {actions: removable ? [remove] : []});
  }

  field.update = next => {
    node = next;
    const children = node.inline ? [] : node.children ?? [];
    expander.ariaExpanded = node.len && !node.inline ? !!node.open : null;
    editor.update(node);
    menu?.update(node);
    rebuild(own, [node.pointer], () => actionsFor(node, change));
    reconcile(parts, children, keyOf, makePart);
    const from = node.offset ?? 0;
    const paged = children.length > 0 && node.kind !== 'struct' && node.len > pageSize;
    rebuild(pager, paged && [from, node.len], () => paged ? [
      el('button.bare', {ariaLabel: 'Earlier', onclick: () => show(Math.max(from - pageSize, 0))}, '‹'),
      ` ${count(from)} to ${count(from + children.length - 1)} of ${count(node.len)} `,
      el('button.bare', {ariaLabel: 'Later', onclick: () => show(from + pageSize)}, '›'),
    ] : []);
  };
  return field;
}

export const action = (sign, title, onclick) => el('button.bare.edits', {title, ariaLabel: title, onclick}, sign);

function actionsFor(node, change) {
  const insertKey = () => {
    const text = prompt(`A new key for this ${node.type}`);
    if (text !== null) change({action: 'insert', text});
  };
  return [
    node.kind === 'list' && action('+', 'Append an element', () => change({action: 'insert'})),
    node.kind === 'map' && action('+', 'Add a key', insertKey),
    node.pointer && (node.kind === 'nil' ? action('+', 'Make a value', () => change({action: 'new'})) : action('∅', 'Set to nil', () => change({action: 'clear'}))),
  ].filter(Boolean);
}
