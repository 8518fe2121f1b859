//! The buttons of a move, each in a place that it keeps, so that a second tap never meets another button.

use super::screen::{Highlights, RingTurn, Slot, Tone};
use super::state::OtherActivity;
use super::{Direction, Input, Session};
use crate::scene::Controls;

const UNDO: (Input, &str) = (Input::Undo, "undo");
const RESTART: (Input, &str) = (Input::Restart, "restart");

fn is_barred(input: Input, highlights: &Highlights) -> bool {
    let (Input::Arrow(direction), Some(top)) = (input, highlights.cursor) else { return false };
    highlights.barred == Some(RingTurn { top, clockwise: direction == Direction::Right })
}

impl Session {
    /// Each button that the move may need, with the label that it has while it cannot be used.
    fn places(&self) -> Vec<(Input, &'static str)> {
        let mut places = match self.game.view().position().scene().controls {
            Controls::Cursor => vec![UNDO, RESTART],
            Controls::Dial => vec![
                (Input::Arrow(Direction::Left), "counter-clockwise"),
                (Input::Arrow(Direction::Right), "clockwise"),
                RESTART,
            ],
            Controls::Slider if self.is_timed => vec![(Input::Pause, "pause"), RESTART],
            Controls::Slider => vec![RESTART],
            // A slip of the finger must not drop a whole army's orders, so restarting is not here.
            Controls::March => vec![UNDO, (Input::Next, "next unit")],
        };
        match self.other_activity {
            None => places.push((Input::Confirm, "confirm")),
            Some(OtherActivity::Takeback) => {
                places.retain(|&place| place != RESTART);
                places.extend([(Input::TakeBack, "keep my move"), (Input::Confirm, "take back")]);
            }
            Some(OtherActivity::Study(_)) => {
                places.retain(|&place| place != RESTART);
                places.extend([(Input::Earlier, "earlier"), (Input::Later, "later")]);
                places.extend([(Input::Confirm, "try it"), (Input::Try, "back to the game")]);
            }
        }
        places
    }

    pub(super) fn idle_bar(&self) -> Vec<Slot> {
        let idle = |(input, label)| Slot { input, label, is_enabled: false, tone: Tone::Plain };
        if self.game.side().is_some() || self.other_activity.is_some() {
            self.places().into_iter().map(idle).collect()
        } else {
            Vec::new()
        }
    }

    pub(super) fn bar(&self, highlights: &Highlights) -> Vec<Slot> {
        let offers = [self.buttons(), self.keys()].concat();
        let offered = |input, tone| {
            let button = offers.iter().find(|button| button.input == input)?;
            Some(Slot { input, label: button.label, is_enabled: !is_barred(input, highlights), tone })
        };
        // The harmless answer has the place where Confirm was.
        let answers = match &self.question {
            Some(question) if question.is_grave() => {
                vec![(Input::Confirm, Tone::Grave), (Input::Cancel, Tone::Primary)]
            }
            Some(_) => vec![(Input::Cancel, Tone::Plain), (Input::Confirm, Tone::Primary)],
            None if self.builder.is_none() && self.other_activity.is_none() => {
                vec![(Input::Confirm, Tone::Primary)]
            }
            None => {
                let wastes_the_turn = self.builder.as_ref().is_some_and(|builder| builder.wastes_the_turn());
                let tone = |input| {
                    if input == Input::Confirm && !wastes_the_turn { Tone::Primary } else { Tone::Plain }
                };
                let fill = |idle: Slot| offered(idle.input, tone(idle.input)).unwrap_or(idle);
                return self.idle_bar().into_iter().map(fill).collect();
            }
        };
        answers.into_iter().filter_map(|(input, tone)| offered(input, tone)).collect()
    }
}
