//! Opens what people save, layer by layer, down to text: mailboxes, mail, archives, JSON, HTML and links.

mod archive;
mod base64_lines;
mod headers;
mod html;
mod json;
mod keepable;
mod kind;
mod labels;
mod links;
mod lists;
mod mail;
mod mailbox;
mod route;

use std::borrow::Cow;
use std::io::{BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memmem;

use self::kind::FileKind;
pub use self::links::restored;
use super::filing::Filing;
use super::gather::Gatherer;
use super::passage::Origin;
use super::{MAX_PASTE_BYTES, ReceiveError, Unreadable, read_whole, read_within};

/// How many layers may lie round a text. A mail that is forwarded as an attachment adds two or three.
const MOST_LAYERS: usize = 32;
/// How much of the start shows what kind of file it is.
const OPENING_BYTES: usize = 64 << 10;

/// The text of a file, whether it was saved as UTF-16 or in something that keeps ASCII as it is.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Gives the gatherer every text in a file. Only a mailbox may be longer than the limit, since it is streamed.
pub fn read_file(
    gatherer: &mut Gatherer,
    source: &mut dyn Read,
    known_length: Option<u64>,
) -> Result<(), ReceiveError> {
    let mut source = decoded(source);
    let mut start = Vec::new();
    source.by_ref().take(OPENING_BYTES as u64).read_to_end(&mut start)?;
    let filing = gatherer.filing;
    let mut unwrapper = Unwrapper { gatherer, unpacking_left: MAX_PASTE_BYTES };
    let layer = UnwrapLayer { origin: Origin::default(), filing, depth: 0, room: MAX_PASTE_BYTES };
    if kind::is_mailbox(&start) {
        return Ok(unwrapper.stream_mailbox(&mut BufReader::new(start.as_slice().chain(source)), layer)?);
    }
    unwrapper.open(&read_whole(start, &mut source, known_length)?, layer);
    Ok(())
}

/// Where some bytes are, and what may still be spent on them.
#[derive(Debug, Clone, Copy)]
struct UnwrapLayer<'a> {
    origin: Origin<'a>,
    filing: Filing,
    /// How many layers lie round it.
    depth: usize,
    /// How many decoded bytes may be held at once, beside those of the layers round it.
    room: usize,
}

impl<'a> UnwrapLayer<'a> {
    /// The layer within this one, whose decoding has taken this many bytes.
    fn inner(self, decoded_bytes: usize) -> Self {
        Self { depth: self.depth + 1, room: self.room.saturating_sub(decoded_bytes), ..self }
    }

    fn at(self, place: &'a str) -> Self {
        Self { origin: Origin { place, path: "", ..self.origin }, ..self }
    }
}

struct Unwrapper<'a> {
    gatherer: &'a mut Gatherer,
    /// How much more the archives of one file or mail may unpack to.
    unpacking_left: usize,
}

impl Unwrapper<'_> {
    /// Reads bytes of any kind.
    fn open(&mut self, bytes: &[u8], layer: UnwrapLayer) {
        if layer.depth > MOST_LAYERS {
            return self.give_up(bytes, layer, Unreadable::TooDeep);
        }
        match FileKind::of(bytes) {
            FileKind::Utf16 => self.utf16(bytes, layer),
            FileKind::OldMacText => self.old_mac_text(bytes, layer),
            FileKind::Mailbox => self.mailbox(bytes, layer),
            FileKind::Mail => self.single_mail(bytes, layer),
            FileKind::Zip => self.zip(bytes, layer),
            FileKind::Gzip => self.gzip(bytes, layer),
            FileKind::Json => self.json(bytes, layer),
            FileKind::Text if kind::is_html(bytes) => self.html(bytes, layer),
            FileKind::Text => self.text(bytes, layer),
            FileKind::Document(kind) => self.give_up(bytes, layer, Unreadable::Kind(kind)),
            // Photos and the like come with mail and exports all the time. Only one that is given by itself is named.
            FileKind::Media(kind) if layer.depth == 0 => self.give_up(bytes, layer, Unreadable::Kind(kind)),
            FileKind::Binary if layer.depth == 0 => {
                self.give_up(bytes, layer, Unreadable::Kind("a binary file"))
            }
            FileKind::Media(_) | FileKind::Binary => self.raw(bytes, layer),
        }
    }

    /// Reports bytes that cannot be read, and still takes any log that stands in them whole.
    fn give_up(&mut self, bytes: &[u8], layer: UnwrapLayer, cause: Unreadable) {
        self.gatherer.skip(layer.origin, cause);
        self.raw(bytes, layer);
    }

    fn raw(&mut self, bytes: &[u8], layer: UnwrapLayer) {
        if memmem::find(bytes, b"bm1/").is_some() {
            self.gatherer.read(bytes, Origin { is_raw: true, ..layer.origin });
        }
    }

    /// Tells whether a copy of this many bytes may be made, and reports it if not.
    fn has_room(&mut self, bytes: usize, layer: UnwrapLayer) -> bool {
        if bytes > layer.room {
            self.gatherer.skip(layer.origin, Unreadable::UnpacksTooLarge);
        }
        bytes <= layer.room
    }

    fn utf16(&mut self, bytes: &[u8], layer: UnwrapLayer) {
        let mut text = Vec::new();
        match read_within(layer.room, &mut decoded(bytes), &mut text) {
            Ok(true) => self.open(&text, layer.inner(text.capacity())),
            _ => self.gatherer.skip(layer.origin, Unreadable::UnpacksTooLarge),
        }
    }

    fn old_mac_text(&mut self, bytes: &[u8], layer: UnwrapLayer) {
        if self.has_room(bytes.len(), layer) {
            let text: Vec<u8> = bytes.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect();
            self.open(&text, layer.inner(text.len()));
        }
    }

    /// Reads what has no structure left, but may still hold links and stray base64.
    fn text(&mut self, text: &[u8], layer: UnwrapLayer) {
        let must_stay = text.len() > layer.room;
        if must_stay && links::may_be_rewritten(text) {
            self.gatherer.skip(layer.origin, Unreadable::UnpacksTooLarge);
        }
        let text = if must_stay { Cow::Borrowed(text) } else { labels::without_labels(restored(text)) };
        let layer = layer.inner(if matches!(text, Cow::Owned(_)) { text.len() } else { 0 });
        let holds_log = self.gatherer.read(&text, layer.origin);
        // Of a chat export's strings, only those with a log count as messages.
        let is_message = layer.origin.mail.is_none() && (holds_log || layer.origin.path.is_empty());
        self.gatherer.messages += usize::from(is_message);
        if memmem::find(&text, b"-----BEGIN PGP MESSAGE").is_some() {
            self.gatherer.skip(layer.origin, Unreadable::Encrypted);
        }
        if has_uuencoded_file(&text) {
            self.gatherer.skip(layer.origin, Unreadable::Undecodable);
        }
        self.stray_base64(&text, layer);
    }
}

/// Such a file starts with a line like `begin 644 move.txt`, and its next line with an `M` for 45 bytes.
fn has_uuencoded_file(text: &[u8]) -> bool {
    const LONGEST_OPENING: usize = 300;
    memmem::find_iter(text, b"begin ").any(|at| {
        let (line, rest) = kind::split_line(&text[at..text.len().min(at + LONGEST_OPENING)]);
        let has_mode = matches!(line["begin ".len()..], [b'0'..=b'7', b'0'..=b'7', b'0'..=b'7', b' ', ..]);
        has_mode && rest.starts_with(b"M")
    })
}
