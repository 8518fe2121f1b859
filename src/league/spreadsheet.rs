//! A table as CSV.

use super::pairing_row::PairingRow;
use super::table::Table;

/// A spreadsheet takes what follows an apostrophe for text. Only a letter is sure to start no formula.
fn as_text(name: &str) -> String {
    if name.starts_with(char::is_alphabetic) { name.to_owned() } else { format!("'{name}") }
}

impl Table {
    /// The standings, with a column for the points won against each member.
    pub(crate) fn csv(&self) -> Vec<u8> {
        let members = || self.standings.iter().map(|standing| standing.member);
        let heading = ["place", "name", "points", "tie_break"].map(str::to_owned);
        let mut lines =
            vec![heading.into_iter().chain(members().map(|it| as_text(self.name_of(it)))).collect()];
        for it in &self.standings {
            let name = as_text(self.name_of(it.member));
            let figures = [it.place.to_string(), name, it.points().to_string(), it.tie_break().to_string()];
            lines.push(
                figures
                    .into_iter()
                    .chain(members().map(|other| self.points_against(it.member, other)))
                    .collect::<Vec<_>>(),
            );
        }
        let mut writer = csv::Writer::from_writer(Vec::new());
        lines.iter().try_for_each(|line| writer.write_record(line)).expect("the lines are of one length");
        writer.into_inner().expect("it writes to memory")
    }

    /// Empty until one of their pairings has a win or a draw.
    fn points_against(&self, member: usize, opponent: usize) -> String {
        let half_points = |row: &PairingRow| {
            let side = row
                .pairing
                .side_of(member)
                .filter(|side| row.pairing.members[side.other().index()] == opponent)?;
            Some(row.verdict().filter(|verdict| *verdict != super::Verdict::Void)?.half_points_for(side))
        };
        let sum = self.rows.iter().filter_map(half_points).reduce(|sum, more| sum + more);
        sum.map(|sum| (f64::from(sum) / 2.0).to_string()).unwrap_or_default()
    }
}
