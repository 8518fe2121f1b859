use ratatui::style::Style;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

/// Each letter with its marks, or each whole emoji. A terminal draws these one by one, and joins none.
fn letters(text: &str) -> Vec<String> {
    Span::raw(text).styled_graphemes(Style::new()).map(|letter| letter.symbol.to_owned()).collect()
}

fn width_of(text: &str) -> usize {
    letters(text).iter().map(|letter| letter.width()).sum()
}

/// As many whole letters of a name as it takes to fill these columns.
pub fn initials(name: &str, columns: usize) -> String {
    letters(name)
        .iter()
        .fold(String::new(), |start, letter| if width_of(&start) < columns { start + letter } else { start })
}

/// Lines with their columns aligned. A column that is empty takes no room.
pub fn table(
    heading: impl IntoIterator<Item = impl Into<String>>,
    rows: impl Iterator<Item = impl IntoIterator<Item = String>>,
) -> String {
    let heading: Vec<String> = heading.into_iter().map(Into::into).collect();
    let rows: Vec<Vec<String>> = std::iter::once(heading).chain(rows.map(Vec::from_iter)).collect();
    let width = |column: usize| rows.iter().map(|row| width_of(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let padded = |(cell, &width): (&String, &usize)| match width {
        0 => String::new(),
        _ => cell.clone() + &" ".repeat(width + 2 - width_of(cell)),
    };
    let line = |row: &Vec<String>| row.iter().zip(&widths).map(padded).collect::<String>();
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}
