//! The state as JSON. `docs/scripting.md` lists its keys.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value};

use super::riders::RiderFacts;
use super::view::Moment;
use super::{Record, View};
use crate::game::{Outcome, Rules};
use crate::log::hash;

/// An entry and what it caused.
#[derive(Serialize)]
pub(crate) struct EntryFacts<'a> {
    turn: Option<usize>,
    side: &'static str,
    entry: &'a str,
    events: &'a [String],
}

/// The keys that the moves and the dice decide, beside the game's own.
#[derive(Serialize)]
struct PlayState {
    #[serde(flatten)]
    own: Map<String, Value>,
    game: &'static str,
    options: BTreeMap<&'static str, Value>,
    turns: usize,
    to_move: Option<&'static str>,
    result: Option<&'static str>,
    dice_pending: bool,
    awaits: Option<&'static str>,
    draw_offered: bool,
    board: BTreeMap<String, &'static str>,
}

#[derive(Serialize)]
struct State<'a> {
    #[serde(flatten)]
    play: PlayState,
    id: String,
    text: Option<String>,
    log: Option<String>,
    riders: Vec<RiderFacts>,
    seed: String,
    mode: &'static str,
    dice: &'static str,
    players: BTreeMap<&'static str, Option<String>>,
    creator: &'static str,
    invited: Option<String>,
    code: String,
    last_move: Option<EntryFacts<'a>>,
    previous_move: Option<EntryFacts<'a>>,
}

impl Record {
    pub(crate) fn facts(&self, rules: &Rules) -> EntryFacts<'_> {
        EntryFacts {
            turn: self.turn,
            side: rules.side_name(self.side),
            entry: &self.entry,
            events: &self.story.notes,
        }
    }
}

impl Outcome {
    /// The `result` key.
    pub(crate) fn name(self, rules: &Rules) -> &'static str {
        match self {
            Self::Won(side) => rules.side_name(side),
            Self::Draw => "draw",
            Self::Finished => "over",
        }
    }
}

impl View<'_> {
    /// The state, as `--json` prints it.
    pub fn state(&self) -> Value {
        let game = self.game;
        let header = &game.log.header;
        let rules = game.rules();
        let player =
            |&side| (rules.side_name(side), game.seating().key_playing(side).map(|key| key.to_string()));
        let plain_text = (self.moment != Moment::Unsigned).then(|| game.plain_text());
        let entries = self.recent().iter().filter(|record| record.number > 0);
        let mut newest_entries = entries.rev().map(|record| record.facts(rules));
        let state = State {
            play: PlayState { result: self.result(), ..self.play_state() },
            id: game.log.id(),
            text: plain_text.clone().map(|plain| plain + &game.rider_text()),
            log: plain_text,
            riders: if self.is_present() { game.rider_facts() } else { Vec::new() },
            seed: hex::encode(header.seed),
            mode: header.mode.name(),
            dice: header.dice.name(),
            players: header.played_sides().iter().map(player).collect(),
            creator: rules.side_name(header.creator_side),
            invited: header.invited.map(|key| key.to_string()),
            code: self.code(),
            last_move: newest_entries.next(),
            previous_move: newest_entries.next(),
        };
        serde_json::to_value(state).expect("every key is a string")
    }

    pub(crate) fn result(&self) -> Option<&'static str> {
        self.outcome().map(|outcome| outcome.name(self.game.rules()))
    }

    /// A short hash for comparing by eye. It leaves out riders, and a roll that only one player has seen.
    pub fn code(&self) -> String {
        let replay = if self.is_present() { &self.game.replay } else { &self.replay };
        let plain = View { game: self.game, replay: replay.clone(), moment: self.moment };
        let mut state = serde_json::to_value(plain.play_state()).expect("every key is a string");
        // Another crate in the same program may have switched serde_json to keeping keys as they come.
        state.sort_all_objects();
        hex::encode(&hash("pbm1 code", &[state.to_string().as_bytes()])[..4])
    }

    fn play_state(&self) -> PlayState {
        let position = self.position();
        let rules = self.game.rules();
        let option =
            |value: &String| value.parse::<u32>().map_or_else(|_| value.as_str().into(), Value::from);
        PlayState {
            game: rules.name,
            options: position.setup().values.iter().map(|(name, value)| (*name, option(value))).collect(),
            turns: position.turns(),
            to_move: self.awaits().map(|(_, side)| rules.side_name(side)),
            result: position.outcome().map(|outcome| outcome.name(rules)),
            dice_pending: self.dice_pending(),
            awaits: self.awaits().map(|(awaits, _)| awaits.name()),
            draw_offered: position.draw_offered(),
            board: position
                .scene()
                .pieces
                .iter()
                .map(|piece| (piece.cell.to_string(), piece.look.name))
                .collect(),
            own: position.game().facts().into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
        }
    }
}
