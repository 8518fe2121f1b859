//! The form for a new game.

use pbm::player::{Effort, Thinking};
use pbm::render::thumbnail;
use pbm::session::{Term, Terms};
use serde::Serialize;

use crate::engine::{Engine, rules_named, too_early};
use crate::game::{self, Showing};
use crate::wording::Answer;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Form {
    title: &'static str,
    brief: &'static str,
    about: String,
    picture: String,
    terms: Vec<Term>,
}

fn form(terms: &Terms) -> Form {
    Form {
        title: terms.rules().title(),
        brief: terms.rules().brief(),
        about: terms.about(),
        picture: thumbnail(&terms.sample()),
        terms: terms.rows(),
    }
}

/// Whoever opens this page most likely means to play a friend.
pub async fn choose_game(engine: &mut Engine, game: String) -> Answer<Form> {
    Ok(form(engine.terms.insert(Terms::new(rules_named(&game)?).with_friend())))
}

pub async fn set_term(engine: &mut Engine, row: usize, value: String) -> Answer<Form> {
    let terms = engine.terms.as_mut().ok_or_else(too_early)?;
    terms.set(row, &value);
    Ok(form(terms))
}

/// The form is used up, so that a double tap starts one game. The second gets nothing.
pub async fn start(engine: &mut Engine) -> Answer<Option<Showing>> {
    let Some(terms) = &engine.terms else { return Ok(None) };
    let invitation = terms.invitation(engine.player.fresh_seed()?);
    let game = engine.player.start(&invitation, Thinking::new(terms.level(), Effort::default())).await?;
    let is_timed = terms.is_timed();
    engine.terms = None;
    game::show(engine, game.into(), is_timed).await.map(Some)
}
