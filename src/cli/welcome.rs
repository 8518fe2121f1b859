//! What a bare `pbm` prints: the games that wait, or how to start one.

use anyhow::Result;

use super::context::Context;
use super::leagues::to_start;
use super::listing::{listing_with_leagues, table_of};
use crate::notation::counted;
use crate::player::{GameSummary, Group, Listing};

const MOST_GAMES_SHOWN: usize = 10;

const HOW_TO_START: &str = "  pbm play                 a full-screen board, against a friend or the bot
  pbm new draughtagons2    starts a game, and prints the message for your friend
  pbm show -               opens a message that you were sent: paste it
  pbm rules                the games
";

pub async fn print(context: &Context) -> Result<()> {
    let (Listing { games, .. }, leagues) = listing_with_leagues(context).await?;
    let groups = || games.iter().map(|game| game.status.group());
    let mine = groups().filter(|group| group.waits_for_me()).count();
    let body = match (mine, groups().filter(|group| *group == Group::Theirs).count()) {
        (0, 0) => format!("To begin:\n\n{HOW_TO_START}"),
        (0, theirs) => format!(
            "You are waiting for a reply in {}; see pbm list. Meanwhile:\n\n{HOW_TO_START}",
            counted(theirs, "game")
        ),
        (mine, _) => format!(
            "It is {} in {}:\n\n{}{}\nTo go on: pbm play, or pbm show {}\n",
            if groups().take(mine).all(|group| group == Group::Yours) { "your turn" } else { "up to you" },
            counted(mine, "game"),
            table_of(&games[..mine.min(MOST_GAMES_SHOWN)], context.contacts(), &leagues),
            match mine.saturating_sub(MOST_GAMES_SHOWN) {
                0 => String::new(),
                left_out => format!("and {left_out} more; pbm list shows them all\n"),
            },
            &games[0].id[..8]
        ),
    };
    let is_late = |game: &&GameSummary| {
        game.status.group() == Group::Theirs && matches!(leagues.of_game(&game.id), Some((_, true)))
    };
    let their_delay = match games.iter().filter(is_late).count() {
        0 => String::new(),
        late => format!("The reply is overdue in {}; see pbm list.\n", counted(late, "league game")),
    };
    let league_lines = to_start(&leagues) + &their_delay;
    let body = if league_lines.is_empty() { body } else { format!("{body}\n{league_lines}") };
    context
        .output
        .print(&format!("pbm plays board games by message. {body}\npbm --help lists every command.\n"))
}
