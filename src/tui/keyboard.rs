//! What a terminal does not say outright: which keys are held down, and which are a paste.

use std::collections::{BTreeSet, VecDeque};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

use crate::session::Press;

/// Keys that follow one another this closely were not typed one by one.
const RUN_GAP: Duration = Duration::from_millis(10);
/// A run with this many different characters is text. No move takes so many.
const TEXT_VARIETY: usize = 7;
/// A long paste comes in pieces.
const PASTE_GAP: Duration = Duration::from_millis(150);
/// A held key repeats at least this often, once it has begun to.
const REPEAT_GAP: Duration = Duration::from_millis(95);
/// It begins to within this time.
const REPEAT_DELAY: Duration = Duration::from_secs(2);

/// An event, with the time when the terminal sent it.
pub type Stamped = (Event, Duration);

pub struct Keyboard {
    source: Receiver<Stamped>,
    /// What the stamps count from.
    origin: Instant,
    /// Received, and not looked at yet.
    ahead: Option<Stamped>,
    ready: VecDeque<(Event, Press)>,
    last_key: Option<(KeyCode, Duration)>,
}

/// What the same key gives in the US layout, if this is a letter of the Russian one.
pub fn in_latin_layout(letter: char) -> char {
    const RUSSIAN: &str = "йцукенгшщзфывапролджячсмитьбюЙЦУКЕНГШЩЗФЫВАПРОЛДЖЯЧСМИТЬБЮ";
    const LATIN: &str = "qwertyuiopasdfghjkl;zxcvbnm,.QWERTYUIOPASDFGHJKL:ZXCVBNM<>";
    RUSSIAN
        .chars()
        .zip(LATIN.chars())
        .find(|(russian, _)| *russian == letter)
        .map_or(letter, |(_, latin)| latin)
}

fn character_of(event: &Event) -> Option<char> {
    match event.as_key_event().map(|key| (key.code, key.modifiers))? {
        (KeyCode::Enter, _) | (KeyCode::Char('j'), KeyModifiers::CONTROL) => Some('\n'),
        (KeyCode::Tab, _) => Some('\t'),
        (code, _) => code.as_char(),
    }
}

fn is_text(run: &[Stamped]) -> bool {
    let signs = run.iter().filter_map(|(event, _)| character_of(event)).filter(|sign| !sign.is_whitespace());
    signs.collect::<BTreeSet<_>>().len() >= TEXT_VARIETY
}

impl Keyboard {
    pub fn new(source: Receiver<Stamped>, origin: Instant) -> Self {
        Self { source, origin, ahead: None, ready: VecDeque::new(), last_key: None }
    }

    /// The next event, unless none comes for this long or the terminal has gone.
    pub fn next(&mut self, patience: Duration) -> Result<(Event, Press), RecvTimeoutError> {
        if self.ready.is_empty() {
            let first = self.ahead.take().map_or_else(|| self.source.recv_timeout(patience), Ok)?;
            self.decode(first);
        }
        self.ready.pop_front().ok_or(RecvTimeoutError::Timeout)
    }

    /// The key that comes next, if it does so by this time.
    fn key_by(&mut self, deadline: Duration) -> Option<KeyCode> {
        if self.ahead.is_none() {
            self.ahead = self.source.recv_timeout(deadline.saturating_sub(self.origin.elapsed())).ok();
        }
        let (event, _) = self.ahead.as_ref().filter(|(_, at)| *at <= deadline)?;
        event.as_key_event().map(|key| key.code)
    }

    fn extend_run(&mut self, run: &mut Vec<Stamped>, gap: Duration) {
        while run.last().is_some_and(|&(_, at)| self.key_by(at + gap).is_some()) {
            run.extend(self.ahead.take());
        }
    }

    fn decode(&mut self, (event, at): Stamped) {
        if !event.is_key() {
            let mouse = event.as_mouse_event();
            let click = mouse.map(|mouse| Press::pointer(at, mouse.column.into(), mouse.row.into()));
            return self.ready.push_back((event, click.unwrap_or(Press::key(at))));
        }
        let mut run = vec![(event, at)];
        self.extend_run(&mut run, RUN_GAP);
        if is_text(&run) {
            self.extend_run(&mut run, PASTE_GAP);
            let text = run.iter().filter_map(|(event, _)| character_of(event)).collect();
            return self.ready.push_back((Event::Paste(text), Press::key(at)));
        }
        let is_alone = run.len() == 1;
        for (event, at) in run {
            let press = if self.is_held(&event, at, is_alone) { Press::held_key(at) } else { Press::key(at) };
            self.last_key = event.as_key_event().map(|key| (key.code, at));
            self.ready.push_back((event, press));
        }
    }

    /// A key's first repeat looks like a second press, until the next follows it. That is worth waiting for only
    /// with a key that could confirm.
    fn is_held(&mut self, event: &Event, at: Duration, is_alone: bool) -> bool {
        let Some(key) = event.as_key_event() else { return false };
        let same_before = self.last_key.filter(|(code, _)| *code == key.code);
        match same_before.map(|(_, before)| at.saturating_sub(before)) {
            _ if key.kind == KeyEventKind::Repeat => true,
            Some(gap) if gap < REPEAT_GAP => true,
            Some(gap) if gap < REPEAT_DELAY && is_alone && character_of(event).is_some() => {
                self.key_by(at + REPEAT_GAP) == Some(key.code)
            }
            _ => false,
        }
    }
}
