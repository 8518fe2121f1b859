//! A table as HTML, for the playing page and for a published one. Every name in it is escaped.

use super::pairing_row::PairingRow;
use super::standings::Standing;
use super::table::Table;
use super::wording::{LEGEND, TIE_BREAK};
use crate::render::escape;

impl Table {
    /// The cross-table, its notes and every pairing as the reader has them now, as a piece of HTML with no script,
    /// style or link.
    pub fn html(&self) -> String {
        let item = |row: &PairingRow| {
            let class = if row.is_overdue() { " class=\"overdue\"" } else { "" };
            let words = format!("{}: {}", self.title_of(row.pairing), self.present_state_of(row));
            format!("<li{class}>{}</li>", escape(&words))
        };
        let items: String = self.rows.iter().map(item).collect();
        format!("{}<h2>Pairings</h2><ul class=\"pairings\">{items}</ul>", self.cross_table_html())
    }

    pub(super) fn cross_table_html(&self) -> String {
        let headline = self.headline().map(|words| format!("<p class=\"headline\">{}</p>\n", escape(&words)));
        let heading = |it: &Standing| {
            format!("<th scope=\"col\" title=\"{0}\"><span>{0}</span></th>", escape(self.name_of(it.member)))
        };
        let headings: String = self.standings.iter().map(heading).collect();
        let lines: String = self.standings.iter().map(|standing| self.line_html(standing)).collect();
        let notes: String = self.notes().iter().map(|note| format!("<p>{}</p>\n", escape(note))).collect();
        format!(
            "{}<div class=\"cross\" tabindex=\"0\" role=\"region\" aria-label=\"Cross-table\"><table>\n\
             <thead><tr><th scope=\"col\">Member</th><th scope=\"col\">Points</th>{headings}\
             <th scope=\"col\">Tie-break</th></tr></thead>\n<tbody>\n{lines}</tbody></table></div>\n\
             <p><small>{LEGEND} {TIE_BREAK}</small></p>\n<p><small>{}.</small></p>\n{notes}",
            headline.unwrap_or_default(),
            escape(&self.provenance())
        )
    }

    fn line_html(&self, standing: &Standing) -> String {
        let cell = |other: &Standing| match other.member == standing.member {
            true => "<td class=\"self\"></td>".to_owned(),
            false => format!("<td>{}</td>", self.cell(standing.member, other.member)),
        };
        format!(
            "<tr><th scope=\"row\"><span>{}. {}</span></th><td><b>{}</b></td>{}<td>{}</td></tr>\n",
            standing.place,
            escape(self.name_of(standing.member)),
            standing.points(),
            self.standings.iter().map(cell).collect::<String>(),
            standing.tie_break()
        )
    }
}
