//! Laying pages out as a file.

use byteorder::{ByteOrder, LittleEndian};

use super::{
    BlockKind, CHECKSUM_LEN, Encoding, FLAG_BITS, MAGIC, PREFIX_LEN, SKIPPABLE, SURVIVES_EDITS, VERSION, checksum,
    write_varint,
};
use crate::ir::Release;

/// A block with more pages than this lists them in directory pages.
const MAX_IN_HEADER: usize = 16;
const FAN_OUT: usize = 64;

pub(crate) struct Page {
    pub(crate) bytes: Vec<u8>,
    pub(crate) items: usize,
}

pub(crate) struct Block {
    pub(crate) kind: BlockKind,
    pub(crate) encoding: Encoding,
    /// Empty for none.
    pub(crate) codebook: Vec<u8>,
    pub(crate) pages: Vec<Page>,
}

impl Block {
    pub(crate) fn without_codebook(kind: BlockKind, encoding: Encoding, pages: Vec<Page>) -> Self {
        Self { kind, encoding, codebook: Vec::new(), pages }
    }
}

/// A page, which is a directory if it has children.
struct Tree {
    page: Page,
    children: Vec<Tree>,
    len: usize,
}

impl Tree {
    fn new(page: Page, children: Vec<Self>) -> Self {
        let len = page.bytes.len() + CHECKSUM_LEN + children.iter().map(|child| child.len).sum::<usize>();
        Self { page, children, len }
    }

    fn write(&self, file: &mut Vec<u8>) {
        write_page(file, &self.page.bytes);
        self.children.iter().for_each(|child| child.write(file));
    }
}

fn write_list(out: &mut Vec<u8>, trees: &[Tree]) {
    write_varint(out, trees.len() as u64);
    for tree in trees {
        let is_directory = !tree.children.is_empty();
        write_varint(out, (tree.len as u64) << 1 | u64::from(is_directory));
        write_varint(out, tree.page.items as u64);
        if is_directory {
            write_varint(out, (tree.page.bytes.len() + CHECKSUM_LEN) as u64);
        }
    }
}

fn write_page(file: &mut Vec<u8>, bytes: &[u8]) {
    let sum = checksum(file.len() as u64, bytes);
    file.extend_from_slice(bytes);
    file.extend_from_slice(&sum.to_le_bytes());
}

fn forest(pages: Vec<Page>) -> Vec<Tree> {
    let mut trees: Vec<Tree> = pages.into_iter().map(|page| Tree::new(page, Vec::new())).collect();
    while trees.len() > MAX_IN_HEADER {
        let mut rest = std::mem::take(&mut trees).into_iter().peekable();
        while rest.peek().is_some() {
            let children: Vec<Tree> = rest.by_ref().take(FAN_OUT).collect();
            let mut page = Page { bytes: Vec::new(), items: children.iter().map(|child| child.page.items).sum() };
            write_list(&mut page.bytes, &children);
            trees.push(Tree::new(page, children));
        }
    }
    trees
}

pub(crate) fn write_file(release: Release, mut blocks: Vec<Block>) -> Vec<u8> {
    blocks.retain(|block| !block.pages.is_empty());
    blocks.sort_by_key(|block| block.kind.number());
    let mut header = Vec::with_capacity(PREFIX_LEN + 16 * blocks.len());
    header.resize(PREFIX_LEN, 0);
    header[..MAGIC.len()].copy_from_slice(&MAGIC);
    LittleEndian::write_u16(&mut header[MAGIC.len()..], VERSION);
    write_varint(&mut header, release.number().into());
    let mut contents: Vec<(Vec<u8>, Vec<Tree>)> = Vec::with_capacity(blocks.len());
    for Block { kind, encoding, codebook, pages } in blocks {
        let flags = match kind {
            BlockKind::NameIndex | BlockKind::Exact | BlockKind::Summary => SKIPPABLE,
            BlockKind::Header => SURVIVES_EDITS,
            _ => 0,
        };
        write_varint(&mut header, (kind.number() as u64) << FLAG_BITS | flags);
        write_varint(&mut header, (encoding as u64) << 1 | u64::from(!codebook.is_empty()));
        if !codebook.is_empty() {
            write_varint(&mut header, (codebook.len() + CHECKSUM_LEN) as u64);
        }
        let trees = forest(pages);
        write_list(&mut header, &trees);
        contents.push((codebook, trees));
    }
    let directory_len = (header.len() - PREFIX_LEN) as u32;
    LittleEndian::write_u32(&mut header[PREFIX_LEN - 4..], directory_len);

    let lens = contents.iter().flat_map(|(codebook, trees)| trees.iter().map(|tree| tree.len).chain([codebook.len()]));
    let mut file = Vec::with_capacity(header.len() + lens.sum::<usize>() + (contents.len() + 1) * CHECKSUM_LEN);
    write_page(&mut file, &header);
    for (codebook, trees) in contents {
        if !codebook.is_empty() {
            write_page(&mut file, &codebook);
        }
        trees.iter().for_each(|tree| tree.write(&mut file));
    }
    file
}
