//! The state as JSON. `docs/commands.md` lists its keys.

use serde_json::{Map, Value, json};

use super::view::Moment;
use super::{Awaits, View};
use crate::game::Outcome;
use crate::log::hash;

impl View<'_> {
    /// The state, as `--json` prints it.
    pub fn state(&self) -> Value {
        let (log, rules) = (&self.game.log, self.game.rules());
        let header = &log.header;
        let sides = header.played_sides();
        let key_of = |side| log.key_of(log.seat_playing(side)).map(|key| key.to_string());
        let mut state = self.play_state();
        state.extend(
            [
                ("id", log.id().into()),
                ("log", (self.moment != Moment::Draft).then(|| self.game.to_string()).into()),
                ("seed", hex::encode(header.seed).into()),
                ("mode", header.mode.name().into()),
                ("dice", header.dice.name().into()),
                ("players", sides.iter().map(|&side| (rules.side_name(side), key_of(side))).collect()),
                ("creator", rules.side_name(header.creator_side).into()),
                ("invited", header.invited.map(|key| key.to_string()).into()),
                ("code", self.code().into()),
            ]
            .map(|(key, value): (_, Value)| (key.to_owned(), value)),
        );
        Value::Object(state)
    }

    /// The `result` key.
    pub(crate) fn result(&self) -> Option<&'static str> {
        self.position().outcome().map(|outcome| match outcome {
            Outcome::Won(side) => self.game.rules().side_name(side),
            Outcome::Draw => "draw",
            Outcome::Finished => "over",
        })
    }

    /// A short hash for comparing by eye. It leaves out a roll that only one player has seen.
    pub(crate) fn code(&self) -> String {
        let public = (self.moment == Moment::Present).then(|| self.game.view(None));
        let mut state = Value::Object(public.as_ref().unwrap_or(self).play_state());
        // Another crate in the same program may have switched serde_json to keeping keys as they come.
        state.sort_all_objects();
        hex::encode(&hash("pbm1 code", &[state.to_string().as_bytes()])[..4])
    }

    /// The keys that the moves and the dice decide.
    fn play_state(&self) -> Map<String, Value> {
        let (position, rules) = (self.position(), self.game.rules());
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

impl Awaits {
    pub(crate) fn name(self) -> &'static str {
        ["turn", "join", "reveal"][self as usize]
    }
}
