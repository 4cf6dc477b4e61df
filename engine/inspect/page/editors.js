// The editors that go in a field's row. Scalars stay text from end to end, so no number is ever rounded.
//
// Each editor is made from the first node of its value and from `field`, which has change(request, steps) and
// clearProblem(steps); see fields.js. Its update method takes the later nodes.

import {call} from './api.js';
import {el, rebuild, reconcile, setText} from './dom.js';
import {select} from './game.js';
import {isOpen} from './menus.js';

// keyOf changes when a part needs another kind of editor.
export const keyOf = node => JSON.stringify([node.name, node.kind, node.type, !!node.menu, !!node.inline]);

// textBox follows the game, except while it is being typed in or holds a value that was refused.
// `steps` lead from the field to the value that the box edits.
export function textBox(first, field, steps = []) {
  const input = el('input.' + first.kind, {spellcheck: false, autocomplete: 'off', ariaLabel: first.name});
  let node = first;
  let dirty = false;
  let stepping = Promise.resolve(); // steps are sent one at a time, so that they keep their order
  const focused = () => document.activeElement === input;

  function revert() {
    dirty = false;
    input.ariaInvalid = null;
    input.placeholder = node.cut ? node.text : node.kind === 'asset' ? 'none' : '';
    const text = node.cut ? '' : node.text;
    if (input.value === text) return;
    input.value = text;
    if (focused()) input.select();
  }
  async function commit() {
    dirty = false;
    input.ariaBusy = true;
    const accepted = await field.change({text: input.value}, steps);
    input.ariaBusy = null;
    input.ariaInvalid = accepted ? null : true;
    return accepted;
  }
  // step has the game add to its own value, which may have changed since the box last heard of it.
  function step(by) {
    const typed = dirty || input.ariaInvalid ? commit() : true;
    input.select();
    stepping = stepping.then(async () => await typed && field.change({action: 'step', text: String(by)}, steps));
  }

  input.oninput = () => { dirty = true; };
  input.onfocus = () => input.select();
  input.onblur = () => dirty && commit();
  input.onkeydown = async event => {
    const by = {ArrowUp: 1, ArrowDown: -1}[event.key] * (event.shiftKey ? 10 : 1);
    if (event.key === 'Escape') {
      revert();
      field.clearProblem(steps);
      input.blur();
    } else if (event.key === 'Enter') {
      const unchanged = !dirty && !input.ariaInvalid;
      if (unchanged || await commit()) input.blur();
    } else if (by && !input.readOnly && (node.kind === 'integer' || node.kind === 'float')) {
      event.preventDefault();
      step(by);
    }
  };
  input.update = next => {
    node = next;
    input.readOnly = document.body.matches('.refused, .gone');
    const hasCaret = focused() && input.selectionEnd - input.selectionStart < input.value.length; // the user is about to type there
    if (!dirty && !hasCaret && !input.ariaInvalid && !input.ariaBusy) revert();
  };
  // forget drops a refused text, once the value has been set in another way.
  input.forget = () => { input.ariaInvalid = null; };
  return input;
}

// textEditor is a text box with a note beside it. For an entity, the note is a link.
function textEditor(first, field) {
  const input = textBox(first, field);
  let entity;
  const note = first.kind === 'entity' ? el('button.link.note', {onclick: () => select(entity)}) : el('span.note.dim');
  return el('div.editor', input, note, {update(node) {
    entity = node.text;
    input.update(node);
    const text = node.note ?? (node.kind === 'entity' && entity !== 'e0' ? 'show' : '');
    setText(note, text === node.chosen ? '' : text);
  }});
}

let files = null; // a promise of the game's files, by kind
let lists = 0; // how many lists of suggestions have been made, for their IDs
const listFiles = () => { files = call('assets').catch(() => ({})); }; // without a list, a path can still be typed

// assetEditor is a text box that suggests the game's files, beside a menu of them.
function assetEditor(first, field) {
  const input = textBox(first, field);
  const suggestions = el('datalist', {id: 'files-' + lists++});
  const menu = el('select.edits.files', {ariaLabel: 'Files', title: 'Choose a file'});
  input.setAttribute('list', suggestions.id);
  if (!files) listFiles();

  async function fill() {
    const byKind = await files;
    const paths = first.asset ? byKind[first.asset] ?? [] : Object.values(byKind).flat();
    rebuild(suggestions, paths, () => paths.map(value => el('option', {value})));
    rebuild(menu, paths, () => [el('option', {hidden: true}), el('option', {value: ''}, 'none'), ...paths.map(value => el('option', {value}, value))]);
    if (isOpen(menu) && !menu.matches(':focus-within')) menu.options[1].focus(); // it was opened while it was empty
  }
  // A game may have thousands of files and of fields, so a field gets its list only when it is about to be used.
  function refresh() {
    fill(); // at once, from the last listing
    listFiles();
    fill();
  }
  menu.onchange = () => {
    field.change({text: menu.value});
    menu.selectedIndex = 0;
  };
  const editor = el('div.editor', input, menu, suggestions, {onpointerenter: refresh, update(node) {
    input.update(node);
    input.title = node.text;
    if (document.activeElement !== input) input.scrollLeft = input.scrollWidth; // the file's name matters more than its folder
  }});
  editor.addEventListener('focusin', ({relatedTarget}) => editor.contains(relatedTarget) || editor.matches(':hover') || refresh());
  return editor;
}

function boolEditor(first, field) {
  const box = el('input.switch.edits', {type: 'checkbox', ariaLabel: first.name, onchange: () => field.change({text: String(box.checked)})});
  return el('div.editor', box, {update(node) { box.checked = node.text === 'true'; }});
}

function summary() {
  const text = el('span.summary');
  return el('div.editor', text, {update(node) {
    const line = node.kind === 'struct' && node.open ? '' : node.text.replace(node.chosen ?? '', '').trim();
    setText(text, node.note ?? line);
    text.title = text.textContent;
  }});
}

// inlineEditor puts the fields of a small struct, such as a point, on one line.
function inlineEditor(first, field) {
  const editor = el('div.editor.inline');
  editor.update = node => reconcile(editor, node.children ?? [], keyOf, child => {
    const input = textBox(child, field, [child.name]);
    return el('label', child.name, input, {update: input.update});
  });
  return editor;
}

const editors = {bool: boolEditor, integer: textEditor, float: textEditor, string: textEditor, entity: textEditor, asset: assetEditor};

// editorFor returns the editor for any value but a colour.
export const editorFor = (first, field) => (first.inline ? inlineEditor : editors[first.kind] ?? summary)(first, field);

// choiceMenu lists the names that a value's type has.
export function choiceMenu(first, field) {
  const menu = el('select.edits.choices', {ariaLabel: first.name + ' by name'});
  let choosing = false;
  menu.onchange = async () => {
    choosing = true;
    await field.change({action: 'choose', text: menu.value});
    choosing = false;
  };
  menu.update = node => {
    if (choosing || isOpen(menu)) return;
    rebuild(menu, node.menu, () => [el('option', {hidden: true, value: ''}, 'other'), ...node.menu.map(value => el('option', {value}, value))]);
    menu.value = node.chosen ?? '';
  };
  return menu;
}
