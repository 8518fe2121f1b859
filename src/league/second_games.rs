//! What a pairing comes to when both members have signed more than one game for it. That never helps whoever caused it.

use super::ruling::Verdict;
use crate::game::{Chance, Outcome, Side};
use crate::player::{Commitment, GameSummary};
use crate::referee::worth;

/// How far a pairing has been played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Unstarted,
    /// A ruling says that it has started, and its game is not among the messages.
    StartedElsewhere,
    /// Only the first mover has signed.
    Invited,
    UnderWay,
    Ended(Verdict),
}

fn commitment_to(game: &GameSummary) -> Commitment {
    // A league's dice are sealed, so early chance means a `join`.
    Commitment::of_answered(game.turns, game.rules.chance == Chance::Early, game.outcome)
}

/// Of the games that both have signed, those that bear on the result.
pub fn counted_games(games: &[GameSummary]) -> Vec<&GameSummary> {
    let Some(furthest) = games.iter().map(commitment_to).max() else { return Vec::new() };
    games.iter().filter(|game| commitment_to(game).counts_beside(furthest, game.outcome)).collect()
}

/// The first mover may honestly send several invitations, but goes on with only one. With a new key they cannot know of
/// the earlier game, and the second mover can.
fn side_at_fault(games: &[&GameSummary]) -> Side {
    let has_one_key =
        |side: Side| games.iter().all(|it| it.players[side.index()] == games[0].players[side.index()]);
    let were_only_answered = games.iter().all(|game| commitment_to(game) == Commitment::Answered);
    if were_only_answered || (has_one_key(Side::Second) && !has_one_key(Side::First)) {
        Side::Second
    } else {
        Side::First
    }
}

/// `games` are signed by both. One that has ended comes before any that has not.
pub fn progress_of(games: &[GameSummary]) -> Progress {
    let games = counted_games(games);
    let wronged = side_at_fault(&games).other();
    let outcomes = games.iter().filter(|game| !game.has_crossed_endings).map(|game| game.outcome);
    match outcomes.max_by_key(|outcome| worth(*outcome, wronged)).flatten() {
        Some(Outcome::Won(side)) => Progress::Ended(Verdict::Won(side)),
        Some(_) => Progress::Ended(Verdict::Drawn),
        None => Progress::UnderWay,
    }
}
