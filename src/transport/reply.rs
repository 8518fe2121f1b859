//! A turn as an email that stays in its thread.

use mail_builder::MessageBuilder;
use mail_builder::headers::date::Date;
use mail_builder::headers::raw::Raw;

pub use super::Thread;

/// More would make the header longer than mail servers like. The first and the newest are what threading uses.
const MOST_REFERENCES: usize = 20;

pub struct Reply<'a> {
    pub subject: &'a str,
    pub body: &'a str,
    /// Unique to this log.
    pub message_id: &'a str,
    pub date: u64,
    pub from: Option<&'a str>,
    pub to: Option<&'a str>,
    pub thread: Option<&'a Thread>,
}

/// Whether an id or an address can stand in a header as it is. One that cannot is left out.
pub fn fits_a_header(text: &str) -> bool {
    (1..=250).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_graphic() && !b"<>,;\"()\\".contains(&byte))
}

impl Reply<'_> {
    pub fn to_eml(&self) -> std::io::Result<Vec<u8>> {
        let mut mail = MessageBuilder::new()
            .subject(self.subject)
            .message_id(self.message_id)
            .date(Date::new(self.date as i64))
            // Outlook and Apple Mail open a message with this header as a draft, ready to send.
            .header("X-Unsent", Raw::new("1"))
            .text_body(self.body);
        if let Some(from) = self.from.filter(|address| fits_a_header(address)) {
            mail = mail.from(from);
        }
        if let Some(to) = self.to.filter(|address| fits_a_header(address)) {
            mail = mail.to(to);
        }
        if let Some((thread, parent)) = self
            .thread
            .and_then(|thread| Some((thread, thread.message_id.as_deref().filter(|id| fits_a_header(id))?)))
        {
            let mut references: Vec<&str> = thread
                .references
                .iter()
                .map(String::as_str)
                .filter(|id| fits_a_header(id))
                .chain([parent])
                .collect();
            references.drain(1..=references.len().saturating_sub(MOST_REFERENCES));
            mail = mail.in_reply_to(parent).references(references);
        }
        mail.write_to_vec()
    }
}
