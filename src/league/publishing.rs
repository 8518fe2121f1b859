//! A league as one static page, which holds every signed text that its table rests on.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use mail_parser::DateTime;

use super::pairing_row::PairingRow;
use super::table::Table;
use crate::game::Side;
use crate::player::{Environment, News, Player, PlayerError, Storage};
use crate::referee::Match;
use crate::render::{THEME, escape, joined, policy_source, svg};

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
    let picture = BASE64.encode(svg(&view.scene()));
    format!(
        "<img alt=\"{}\" loading=\"lazy\" src=\"data:image/svg+xml;base64,{picture}\">",
        escape(&view.status())
    )
}

fn branch_html(game: &Match, names: [&str; 2]) -> String {
    let moves: String =
        game.log().entries().iter().map(|entry| format!("<li>{}</li>", escape(entry))).collect();
    let text = log_html(game);
    let [first, second] =
        Side::BOTH.map(|side| format!("{} plays {}", names[side.index()], game.rules().side_name(side)));
    let players = escape(&format!("{first}, and {second}."));
    format!(
        "<h3>Game {}</h3>\n<p>{players}</p>\n{}\n<ol>{moves}</ol>\n{text}",
        game.log().short_id(),
        board(game)
    )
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
            date = &DateTime::from_timestamp(self.now() as i64).to_rfc3339()[.."2000-01-01".len()],
            terms = escape(&table.terms()),
            cross_table = table.cross_table_html(),
            pairings = pairings,
            texts = texts,
        ))
    }

    /// Every branch that is known of a game, with its riders. No rider shows a conditional move that has been passed, so
    /// a broken one is proved by the branch that it promised.
    async fn branches_of(&self, id: &str) -> Result<Vec<Match>, PlayerError> {
        let Some(evidence) = self.evidence_of(id).await? else { return Ok(Vec::new()) };
        let mut branches: Vec<Match> = evidence.tips().iter().map(|tip| evidence.with_riders(tip)).collect();
        let is_new = |promised: &Match| {
            let entries = promised.log().entries().len();
            branches.iter().all(|known| known.log().head_at(entries) != Some(&promised.log().head()))
        };
        let promised: Vec<Match> = branches.iter().filter_map(Match::as_promised).filter(is_new).collect();
        branches.extend(promised);
        Ok(branches)
    }

    async fn pairing_html(&self, table: &Table, row: &PairingRow) -> Result<String, PlayerError> {
        let words = escape(&format!("{}: {}", table.title_of(row.pairing), table.state_of(row)));
        let mut games = String::new();
        for game in &row.games {
            for news in &game.status.news {
                if let News::Disputed { fork, .. } = news {
                    games +=
                        &format!("<p>! Game {} has two versions: {}.</p>\n", &game.id[..8], escape(fork));
                }
            }
            games.extend(
                self.branches_of(&game.id)
                    .await?
                    .iter()
                    .map(|it| branch_html(it, table.roster.names_in(row.pairing))),
            );
        }
        Ok(match games.is_empty() {
            true => format!("<li>{words}</li>\n"),
            false => format!("<li><details><summary>{words}</summary>\n{games}</details></li>\n"),
        })
    }
}
