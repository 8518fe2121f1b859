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
        let controls = self.game.view().position().scene().controls;
        let mut places = match controls {
            Controls::Cursor => vec![UNDO, RESTART],
            // The first place takes a step back in every game, so it never turns a ring.
            Controls::Dial => vec![
                RESTART,
                (Input::Arrow(Direction::Left), "counter-clockwise"),
                (Input::Arrow(Direction::Right), "clockwise"),
            ],
            Controls::Slider if self.is_timed => vec![(Input::Pause, "pause"), RESTART],
            Controls::Slider => vec![RESTART],
            // A slip of the finger must not drop a whole army's orders, so restarting is not here.
            Controls::March => vec![UNDO, (Input::Next, "next unit")],
        };
        match self.other_activity {
            None => {
                places.extend(self.takes_back_at_once().then_some((Input::TakeBack, "take back")));
                places.push((Input::Confirm, "confirm"));
            }
            Some(OtherActivity::Takeback) => {
                places.retain(|&place| place != RESTART || controls == Controls::Dial);
                places.extend([(Input::TakeBack, "keep my move"), (Input::Confirm, "take back")]);
            }
            Some(OtherActivity::Study(_)) => {
                places.retain(|&place| place != RESTART);
                places.extend([(Input::Earlier, "earlier"), (Input::Later, "later")]);
                if controls == Controls::Dial {
                    places.rotate_right(2);
                }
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
                let way_on = match self.study() {
                    Some(_) => Some(Input::Try),
                    None => self.doubt_about_the_move().is_none().then_some(Input::Confirm),
                };
                let tone = |input| if Some(input) == way_on { Tone::Primary } else { Tone::Plain };
                let fill = |idle: Slot| offered(idle.input, tone(idle.input)).unwrap_or(idle);
                return self.idle_bar().into_iter().map(fill).collect();
            }
        };
        answers.into_iter().filter_map(|(input, tone)| offered(input, tone)).collect()
    }
}
