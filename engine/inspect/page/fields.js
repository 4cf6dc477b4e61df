// Editors for a value and its parts. Scalars stay text from end to end, so no number is ever rounded.

import {refreshAll} from './api.js';
import {el, rebuild, reconcile, setText} from './dom.js';
import {count} from './format.js';
import {edit, select} from './game.js';
import {keep} from './kept.js';

const pageSize = 50;

// By path, the first element that is shown, or -1 for a part that has been closed.
export const open = keep('open', () => open) ?? {};

// keyOf changes when a part needs another kind of editor.
export const keyOf = node => JSON.stringify([node.name, node.kind, node.type, node.choices?.[node.text] !== undefined]);

// makeField returns the editor of one value. A node is the game's description of a value: `first` is the first,
// and the element's update method takes later ones. `target` names the component or resource that
// the value is in, and `path` leads to the value, beginning with the root's name.
export function makeField(first, target, path, {title = first.name, before = null, actions = []} = {}) {
  const key = path.join('\n');
  const problem = el('div.problem', {role: 'alert'});
  let node = first;

  // change asks for an edit of this value, or of the part at `steps` below it. It returns whether the game accepted.
  async function change(request, steps = []) {
    try {
      await edit({op: 'field', ...target, path: [...path.slice(1), ...steps], ...request});
      setText(problem, '');
      return true;
    } catch (error) {
      setText(problem, [...steps, error.message].join(' '));
      return false;
    }
  }
  const show = offset => {
    open[key] = offset;
    refreshAll();
  };
  const clearProblem = () => setText(problem, '');

  const expander = el('button.bare.twist', {ariaLabel: 'Parts', onclick: () => show(node.open ? -1 : 0)});
  const name = el('span', {title: `${title}: ${first.type}`, onclick: () => expander.ariaExpanded && expander.click()}, title);
  const editor = first.inline ? inlineEditor(change, clearProblem) : (editors[first.kind] ?? summary)(first, change, clearProblem);
  const own = el('span');
  const parts = el('div.parts');
  const pager = el('div.pager');
  const row = el('div.row', el('div.label', {'--depth': path.length - 1}, before, expander, name), editor, el('div.actions', own, actions));
  const field = el('div.field', row, problem, parts, pager);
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

// textBox follows the game, except while it is being typed in or holds a value that was refused.
function textBox(first, submit, clearProblem) {
  const input = el('input.' + first.kind, {spellcheck: false, autocomplete: 'off', ariaLabel: first.name});
  let node = first;
  let dirty = false;
  const revert = () => {
    dirty = false;
    input.ariaInvalid = null;
    input.value = node.cut ? '' : node.text;
    input.placeholder = node.cut ? node.text : '';
  };
  async function commit() {
    dirty = false;
    const accepted = await submit(input.value);
    input.ariaInvalid = accepted ? null : true;
    return accepted;
  }
  input.oninput = () => { dirty = true; };
  input.onfocus = () => input.select();
  input.onblur = () => dirty && commit();
  input.onkeydown = async event => {
    const by = {ArrowUp: 1, ArrowDown: -1}[event.key] * (event.shiftKey ? 10 : 1);
    if (event.key === 'Escape') {
      revert();
      clearProblem();
      input.blur();
    } else if (event.key === 'Enter') {
      const unchanged = !dirty && !input.ariaInvalid;
      if (unchanged || await commit()) input.blur();
    } else if (by && /^-?\d+(\.\d+)?$/.test(input.value) && node.kind !== 'string') {
      event.preventDefault();
      input.value = input.value.includes('.') ? Number((Number(input.value) + by).toPrecision(15)) : BigInt(input.value) + BigInt(by);
      commit();
    }
  };
  input.update = next => {
    node = next;
    input.readOnly = document.body.classList.contains('refused');
    if (document.activeElement !== input && !input.ariaInvalid) revert();
  };
  return input;
}

// textEditor is a text box with a note beside it. For an entity, the note is a link.
function textEditor(first, change, clearProblem) {
  const input = textBox(first, text => change({text}), clearProblem);
  let entity;
  const note = first.kind === 'entity' ? el('button.link.note', {onclick: () => select(entity)}) : el('span.note.dim');
  return el('div.editor', input, note, {update(node) {
    entity = node.text;
    input.update(node);
    setText(note, node.note ?? (node.kind === 'entity' && entity !== 'e0' ? 'show' : ''));
  }});
}

// choiceEditor is a menu for an integer whose values have names, and otherwise a text box.
function choiceEditor(first, change, clearProblem) {
  if (first.choices?.[first.text] === undefined) return textEditor(first, change, clearProblem);
  const menu = el('select.edits', {ariaLabel: first.name}, first.choices.map((name, value) => el('option', {value}, name)));
  menu.onchange = () => change({text: menu.value}).then(() => menu.blur());
  return el('div.editor', menu, {update(node) { if (document.activeElement !== menu) menu.value = node.text; }});
}

function boolEditor(first, change) {
  const box = el('input.switch.edits', {type: 'checkbox', ariaLabel: first.name, onchange: () => change({text: String(box.checked)})});
  return el('div.editor', box, {update(node) { box.checked = node.text === 'true'; }});
}

function summary() {
  const text = el('span.summary');
  return el('div.editor', text, {update(node) { setText(text, node.note ?? (node.kind === 'struct' && node.open ? '' : node.text)); }});
}

// inlineEditor puts the fields of a small struct, such as a point, on one line.
function inlineEditor(change, clearProblem) {
  const editor = el('div.editor');
  editor.update = node => reconcile(editor, node.children ?? [], keyOf, child => {
    const input = textBox(child, text => change({text}, [child.name]), clearProblem);
    return el('label', child.name, input, {update: input.update});
  });
  return editor;
}

const editors = {bool: boolEditor, integer: choiceEditor, float: textEditor, string: textEditor, entity: textEditor};
