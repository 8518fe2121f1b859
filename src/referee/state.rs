//! The state as JSON. `docs/commands.md` lists its keys.

use serde_json::{Map, Value, json};

use super::view::Moment;
use super::{Record, View};
use crate::game::{Outcome, Rules};
use crate::log::hash;

impl Record {
    /// An entry and what it caused.
    pub(crate) fn facts(&self, rules: &Rules) -> Value {
        json!({"turn": self.turn, "side": rules.side_name(self.side), "entry": self.entry, "events": self.story.notes})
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
        let about_the_log: [(&str, Value); 13] = [
            ("id", game.log.id().into()),
            ("text", plain_text.clone().map(|plain| plain + &game.rider_text()).into()),
            ("log", plain_text.into()),
            ("riders", if self.is_present() { game.rider_facts() } else { json!([]) }),
            ("seed", hex::encode(header.seed).into()),
            ("mode", header.mode.name().into()),
            ("dice", header.dice.name().into()),
            ("players", header.played_sides().iter().map(player).collect()),
            ("creator", rules.side_name(header.creator_side).into()),
            ("invited", header.invited.map(|key| key.to_string()).into()),
            ("code", self.code().into()),
            ("last_move", newest_entries.next().into()),
            ("previous_move", newest_entries.next().into()),
        ];
        let mut state = self.play_state();
        state.extend(about_the_log.map(|(key, value)| (key.to_owned(), value)));
        Value::Object(state)
    }

    pub(crate) fn result(&self) -> Option<&'static str> {
        self.position().outcome().map(|outcome| outcome.name(self.game.rules()))
    }

    /// A short hash for comparing by eye. It leaves out riders, and a roll that only one player has seen.
    pub fn code(&self) -> String {
        let replay = if self.is_present() { &self.game.replay } else { &self.replay };
        let plain = View { game: self.game, replay: replay.clone(), moment: self.moment };
        let mut state = Value::Object(plain.play_state());
        // Another crate in the same program may have switched serde_json to keeping keys as they come.
        state.sort_all_objects();
        hex::encode(&hash("pbm1 code", &[state.to_string().as_bytes()])[..4])
    }

    /// The keys that the moves and the dice decide.
    fn play_state(&self) -> Map<String, Value> {
        let position = self.position();
        let rules = self.game.rules();
        let option = |value: &String| value.parse::<u32>().map_or_else(|_| json!(value), Value::from);
        let shared = [
            ("game", rules.name.into()),
            ("options", position.setup().values.iter().map(|(name, value)| (*name, option(value))).collect()),
            ("turns", position.turns().into()),
            ("to_move", self.awaits().map(|(_, side)| rules.side_name(side)).into()),
            ("result", self.result().into()),
            ("dice_pending", self.dice_pending().into()),
            ("awaits", self.awaits().map(|(awaits, _)| awaits.name()).into()),
            ("draw_offered", position.draw_offered().into()),
            (
                "board",
                position
                    .scene()
                    .pieces
                    .iter()
                    .map(|piece| (piece.cell.to_string(), piece.look.name))
                    .collect(),
            ),
        ];
        position
            .game()
            .facts()
            .into_iter()
            .chain(shared)
            .map(|(key, value)| (key.to_owned(), value))
            .collect()
    }
}
