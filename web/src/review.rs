//! The review of the open game. The page asks for a little more of it each time, so it can stop whenever it likes.

use std::time::Duration;

use pbm::bot::Level;
use pbm::notation::{Entry, Order};
use pbm::player::Environment;
use pbm::render::bare_illustration;
use pbm::review::{Mistake, Review};
use serde::Serialize;

use crate::browser::BrowserEnvironment;
use crate::engine::{Engine, HeldReview, too_early};
use crate::wording::{Answer, PlainNotice};

/// No further step is begun after this long, so that other requests get their turn.
const A_WHILE: Duration = Duration::from_millis(150);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Findings {
    percent: u8,
    turns: usize,
    /// Unless it could not be trusted.
    graph: Option<Graph>,
    /// These two are empty until all is done.
    summary: String,
    mistakes: Vec<MistakeRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Graph {
    /// The words for its top, and for its foot unless it shows a score.
    poles: (&'static str, Option<&'static str>),
    advantage: Vec<i8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MistakeRow {
    /// How many turns came before it.
    at: usize,
    side: &'static str,
    /// What that side did, unless it was a move on the board.
    deed: Option<&'static str>,
    caption: String,
    /// To try out.
    better: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Still {
    picture: String,
    status: String,
    is_over: bool,
}

/// A closer look may yet put a worse turn in a mistake's place.
fn final_mistakes(review: &Review) -> Vec<&Mistake> {
    if review.percent_done() == 100 { review.mistakes() } else { Vec::new() }
}

fn played_order(mistake: &Mistake) -> Option<Order> {
    match &mistake.played {
        Entry::Turn(turn) => turn.orders.first().copied(),
        _ => None,
    }
}

fn deed(mistake: &Mistake) -> Option<&'static str> {
    match (&mistake.played, played_order(mistake)) {
        (Entry::Resign, _) => Some("resigned"),
        (Entry::Accept, _) => Some("accepted a draw"),
        (_, Some(order)) if order.path().is_some() => None,
        _ => Some("made a mistake"),
    }
}

pub async fn review(engine: &mut Engine) -> Answer<Findings> {
    let game = engine.view.as_ref().ok_or_else(too_early)?.session.game().game();
    let held = match engine.review.take().filter(|held| held.log == *game.log()) {
        Some(held) => held,
        None => HeldReview {
            log: game.log().clone(),
            review: Review::start(game, Level::Hard, None)
                .ok_or_else(|| PlainNotice::new("usage", "Only a finished game is reviewed."))?,
        },
    };
    let review = &mut engine.review.insert(held).review;
    let now = || BrowserEnvironment.now();
    let started = now();
    while review.percent_done() < 100 && now().abs_diff(started) < A_WHILE {
        review.step(now);
    }
    let row = |mistake: &Mistake| MistakeRow {
        at: mistake.turn - 1,
        side: game.rules().side_name(mistake.side),
        deed: deed(mistake),
        better: mistake.better.to_string(),
        caption: mistake.caption.clone(),
    };
    let percent = review.percent_done();
    Ok(Findings {
        percent,
        turns: game.view(None).position().turns(),
        graph: review.has_graph().then(|| Graph { poles: review.poles(), advantage: review.advantage() }),
        summary: if percent == 100 { review.summary() } else { String::new() },
        mistakes: final_mistakes(review).into_iter().map(row).collect(),
    })
}

/// The board after so many turns, with any mistake that was made there and the better move.
pub async fn review_board(engine: &mut Engine, at: usize, flipped: bool) -> Answer<Still> {
    let mistakes = engine.review.iter().flat_map(|held| final_mistakes(&held.review));
    let mistake = mistakes.into_iter().find(|mistake| mistake.turn == at + 1).cloned();
    let view = engine.open_game()?.0.session.game().view_at(at).ok_or_else(too_early)?;
    let scene = if flipped { view.scene().flipped() } else { view.scene() };
    let played = mistake.as_ref().and_then(played_order);
    Ok(Still {
        picture: bare_illustration(&scene, mistake.map(|mistake| mistake.better), played),
        status: view.status(),
        is_over: view.position().outcome().is_some(),
    })
}
