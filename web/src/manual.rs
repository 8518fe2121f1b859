//! The rules for a player: a few steps, each with a picture of a position that real moves lead to.
//!
//! `docs/rules/` is binding, and has what only an implementer needs as well. Keep these in step with it.

mod astrologic;
mod draughtagons;
mod homebase;
mod lesson;
mod oflameron;
mod windmills;

use lesson::{Example, Lesson};
use pbm::game::Rules;
use pbm::log::{Mode, SecretKey};
use pbm::notation::{Order, Turn};
use pbm::referee::{Invitation, Match};
use pbm::render::illustration;
use serde::Serialize;

use crate::engine::{Engine, rules_named};
use crate::wording::Answer;

const RESIGNING_AND_DRAWS: &str = "You can resign at any time, and offer a draw with a move. Any answer but accepting turns the offer down.";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Manual {
    /// Each step's words, and its picture.
    steps: Vec<(&'static str, String)>,
    finer_points: Vec<&'static str>,
}

pub async fn rules(_: &mut Engine, game: String) -> Answer<Manual> {
    let rules = rules_named(&game)?;
    let lesson = Lesson::of(rules);
    let steps = lesson.steps.iter().map(|step| (step.text, lesson.picture(rules, step))).collect();
    Ok(Manual { steps, finer_points: [&[RESIGNING_AND_DRAWS], &lesson.finer_points[..]].concat() })
}

fn last_order(turn: &str) -> Option<Order> {
    Turn::typed(turn).ok()?.orders.pop()
}

impl Lesson {
    fn of(rules: &'static Rules) -> Self {
        let is_postal = rules.classic().is_some();
        match rules.classic().unwrap_or(rules).name() {
            "draughtagons" => draughtagons::lesson(is_postal),
            "windmills" => windmills::lesson(is_postal),
            "astrologic" => astrologic::lesson(is_postal),
            "oflameron" => oflameron::lesson(is_postal),
            "homebase" if is_postal => homebase::postal_lesson(),
            "homebase" => homebase::lesson(),
            name => unreachable!("{name} has no lesson"),
        }
    }

    /// The referee plays the turns, so a picture cannot show what the rules do not allow. Its key is nobody's.
    fn game_after(&self, rules: &'static Rules, turns: &[&str]) -> Match {
        let (key, salt) = (SecretKey::from_bytes([0; 32]), [0; 16]);
        let mut invitation = Invitation::new(rules, self.seed.to_be_bytes());
        invitation.mode = Mode::Hotseat;
        invitation.options = self.options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let start = Match::start(&invitation, &key, salt).expect("a lesson's options are its game's");
        turns
            .iter()
            .fold(start, |game, turn| game.play(&key, turn, salt).expect("a lesson's turns are legal"))
    }

    fn picture(&self, rules: &'static Rules, step: &Example) -> String {
        let game = self.game_after(rules, step.after);
        let view = game.view(None);
        // The marks of the turn before would distract from an arrow.
        let scene = if step.shows.is_some() { view.position().scene() } else { view.scene() };
        illustration(&scene, step.shows.and_then(last_order), step.forbids.and_then(last_order))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_with_a_last_turn_of_its_own_names_no_other_limit() {
        for name in ["homebase", "homebase2", "oflameron", "oflameron2"] {
            let lesson = Lesson::of(pbm::games::named(name).unwrap());
            assert!(!lesson.finer_points.contains(&lesson::LONGEST_GAME), "{name}");
        }
    }

    #[test]
    fn every_game_has_steps_whose_moves_are_legal_and_whose_forbidden_ones_are_not() {
        for rules in pbm::games::ALL {
            let lesson = Lesson::of(rules);
            assert!((3..=6).contains(&lesson.steps.len()), "{}", rules.name());
            for step in &lesson.steps {
                let game = lesson.game_after(rules, step.after);
                let is_legal = |turn| game.view(None).trial().play(turn).is_ok();
                assert!(step.shows.is_none_or(is_legal), "{}", step.text);
                assert!(!step.forbids.is_some_and(is_legal), "{}", step.text);
                assert_eq!(lesson.picture(rules, step).contains("advised"), step.shows.is_some());
            }
        }
    }
}
