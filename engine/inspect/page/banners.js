// The banners under the header: a failure with its remedy, and the edits that a rewind puts at stake.

import {call, refreshAll} from './api.js';
import {$, setText, toast} from './dom.js';
import {plural} from './format.js';

export function showBanners(s) {
  const [line, ...stack] = (s.failure ?? '').split('\n');
  $('failure').hidden = !s.failure;
  setText($('failure-line'), line);
  setText($('failure-stack'), stack.join('\n').trim());
  $('failure-undo').hidden = !s.remedy;
  setText($('failure-undo'), s.remedy ?? '');
  setText($('failure-note'), s.remedy ? '' : s.searching ? 'Looking for the edit at fault…' : 'No edit is known to be at fault.');

  showEdits('later', s.later, 'made after this tick. Playing or editing from here sets aside');
  showEdits('dropped', s.dropped, 'set aside with the later ticks');
  showEdits('forgotten', s.forgotten, 'lost with the history, since the game has replaced its world');
}

function showEdits(id, labels = [], what) {
  const text = `${plural(labels.length, 'edit')} ${what}: ${labels.join(', ')}`;
  $(id).hidden = labels.length === 0;
  $(id).firstElementChild.title = labels.join('\n');
  setText($(id).firstElementChild, text);
}

async function recover(request) {
  try {
    const {losses} = await call('recover', request);
    if (losses) toast(new Error(`Not made again: ${losses.join('; ')}`));
  } catch (error) {
    toast(error);
  }
  refreshAll();
}

$('failure-undo').onclick = ({target}) => recover({action: 'mend', remedy: target.textContent});
$('redo-dropped').onclick = () => recover({action: 'redo'});
$('discard-dropped').onclick = () => recover({action: 'discard'});
$('dismiss-forgotten').onclick = () => recover({action: 'dismiss'});
