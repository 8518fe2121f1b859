//! A league as one static page, which holds every signed text that its table rests on.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::table::{PairingRow, Table};
use crate::player::{Environment, Player, PlayerError, Storage};
use crate::referee::Match;
use crate::render::{THEME, escape, joined, policy_source, thumbnail};

const STYLES: [&str; 3] = [THEME, include_str!("table.css"), include_str!("published.css")];

fn signed_text(text: &str) -> String {
    format!("<pre>{}</pre>\n", escape(text))
}

fn log_html(game: &Match) -> String {
    signed_text(&(game.plain_text() + &game.signed_rider_text()))
}

/// The last position, as anyone may see it. Each picture is a document of its own, so that their ids do not clash.
fn board(game: &Match) -> String {
    let view = game.view(None);
    let picture = BASE64.encode(thumbnail(&view.scene()));
    format!(
        "<img alt=\"{}\" loading=\"lazy\" src=\"data:image/svg+xml;base64,{picture}\">",
        escape(&view.status())
    )
}

fn branch_html(game: &Match) -> String {
    let moves: String =
        game.log().entries().iter().map(|entry| format!("<li>{}</li>", escape(entry))).collect();
    let text = log_html(game);
    format!("<h3>Game {}</h3>\n{}\n<ol>{moves}</ol>\n{text}", game.log().short_id(), board(game))
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The page says nothing of what is overdue, since that is by one reader's clock and cannot be checked.
    pub(crate) async fn published(&self, table: &Table) -> Result<String, PlayerError> {
        let mut pairings = String::new();
        for row in &table.rows {
            pairings += &self.pairing_html(table, row).await?;
        }
        let mut texts: String = table.texts.iter().map(|text| signed_text(text)).collect();
        for left_out in &table.left_out {
            texts.extend(self.branches_of(&left_out.game_id).await?.iter().map(log_html));
        }
        let style = joined(&STYLES);
        Ok(format!(
            include_str!("published.html"),
            style_source = policy_source(&style),
            style = style,
            name = escape(table.name()),
            terms = escape(&table.terms()),
            cross_table = table.cross_table_html(),
            pairings = pairings,
            texts = texts,
        ))
    }

    /// Every branch that is known of a game, with its riders.
    async fn branches_of(&self, id: &str) -> Result<Vec<Match>, PlayerError> {
        let Some(evidence) = self.evidence_of(id).await? else { return Ok(Vec::new()) };
        Ok(evidence.tips().iter().map(|tip| evidence.with_riders(tip)).collect())
    }

    async fn pairing_html(&self, table: &Table, row: &PairingRow) -> Result<String, PlayerError> {
        let words = escape(&format!("{}: {}", table.title_of(row.pairing), table.state_of(row)));
        let mut games = String::new();
        for game in &row.games {
            games.extend(self.branches_of(&game.id).await?.iter().map(branch_html));
        }
        Ok(match games.is_empty() {
            true => format!("<li>{words}</li>\n"),
            false => format!("<li><details><summary>{words}</summary>\n{games}</details></li>\n"),
        })
    }
}
