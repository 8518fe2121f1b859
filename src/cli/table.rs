/// Lines with their columns aligned.
pub fn table(
    heading: impl IntoIterator<Item = impl Into<String>>,
    rows: impl Iterator<Item = impl IntoIterator<Item = String>>,
) -> String {
    let heading: Vec<String> = heading.into_iter().map(Into::into).collect();
    let rows: Vec<Vec<String>> = std::iter::once(heading).chain(rows.map(Vec::from_iter)).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  ")).collect::<String>()
    };
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}
