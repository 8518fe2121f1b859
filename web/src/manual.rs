//! A game's page of the manual.

use pbm::game::Rules;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

use crate::protocol::Answer;
use crate::{Engine, rules_named};

pub async fn rules(_: &mut Engine, game: String) -> Answer<String> {
    Ok(html(rules_named(&game)?))
}

/// The page as HTML, for a dialog that has a title already, no other pages to link to and no command line.
fn html(rules: &Rules) -> String {
    let is_command = |line: &&str| line.starts_with("    pbm ");
    let body = rules.page().lines().skip(1).filter(|line| !is_command(line)).collect::<Vec<_>>().join("\n");
    let events = Parser::new_ext(&body, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => None,
        Event::Start(Tag::Heading { id, classes, attrs, .. }) => {
            Some(Event::Start(Tag::Heading { level: HeadingLevel::H3, id, classes, attrs }))
        }
        Event::End(TagEnd::Heading(_)) => Some(Event::End(TagEnd::Heading(HeadingLevel::H3))),
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        other => Some(other),
    });
    let mut page = String::new();
    html::push_html(&mut page, events);
    page
}
