//! One pointer for each thread, which every entry point reads to find its context. It has no destructor, so
//! it outlasts all thread-local variables that have one.

pub use implementation::{get, get_without_call, set};

/// A shared library reads a `thread_local!` through a call to `__tls_get_addr`, which doubles the cost of
/// `glVertex`. The initial-exec model needs no call, but it forces all thread-local data of the library that
/// uses it into *static TLS*, the block at a fixed offset from every thread's thread pointer. A plug-in that
/// contains tgl would then fail to load if it had more than about 1.5 KB of such data.
///
/// So the slot is reached through a TLS descriptor, which leaves that choice to the loader. The loader picks
/// static TLS for a program, for the libraries that it starts with, and for later ones that fit. Then the
/// offset is kept, and a read costs two loads, as initial-exec does. Otherwise each read calls the
/// descriptor's resolver.
#[cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
mod implementation {
    use std::arch::{asm, global_asm};
    use std::ptr;
    use std::sync::atomic::AtomicIsize;
    use std::sync::atomic::Ordering::Relaxed;

    // The slot holds 0 for a null pointer, and otherwise the pointer plus `TAG`.
    global_asm!(
        ".pushsection .tbss.tgl_thread_slot, \"awT\", @nobits",
        ".globl tgl_thread_slot",
        ".hidden tgl_thread_slot",
        ".type tgl_thread_slot, @object",
        ".size tgl_thread_slot, 8",
        ".p2align 3",
        "tgl_thread_slot: .zero 8",
        ".popsection",
    );

    /// This makes a stored pointer odd, so that one test tells it both from an empty slot and from the word
    /// at offset 0, which is the thread pointer itself.
    const TAG: usize = 1;

    /// The slot's offset from the thread pointer, if that is known to be the same in all threads. Otherwise
    /// 0.
    static STATIC_OFFSET: AtomicIsize = AtomicIsize::new(0);

    /// The calling thread's pointer, which is null until it is set.
    #[inline(always)]
    pub fn get() -> *const () {
        // SAFETY: the offset is the slot's, or 0.
        let mut word = unsafe { read_word(STATIC_OFFSET.load(Relaxed)) };
        if word.addr() & TAG == 0 {
            mark_branch_as_cold();
            // SAFETY: the offset is the slot's.
            word = unsafe { read_word(resolve().offset) };
            if word.is_null() {
                return ptr::null();
            }
        }
        let value = word.wrapping_byte_sub(TAG);
        // SAFETY: `set` adds the tag only to a pointer that is not null. This spares the caller its own test.
        unsafe { std::hint::assert_unchecked(!value.is_null()) };
        value
    }

    /// What [`get`] returns, or null if that would take a call. The caller then needs no stack frame.
    #[inline(always)]
    pub fn get_without_call() -> *const () {
        // SAFETY: the offset is the slot's, or 0.
        let word = unsafe { read_word(STATIC_OFFSET.load(Relaxed)) };
        if word.addr() & TAG == 0 {
            mark_branch_as_cold();
            return ptr::null();
        }
        let value = word.wrapping_byte_sub(TAG);
        // SAFETY: `set` adds the tag only to a pointer that is not null.
        unsafe { std::hint::assert_unchecked(!value.is_null()) };
        value
    }

    /// Sets the calling thread's pointer. Only an even address gets the quick path of [`get`].
    pub fn set(value: *const ()) {
        let location = resolve();
        if location.is_static() {
            STATIC_OFFSET.store(location.offset, Relaxed);
        }
        let word = if value.is_null() { value } else { value.wrapping_byte_add(TAG) };
        // SAFETY: the instruction writes this thread's slot, and nothing else.
        unsafe {
            asm!(
                "mov qword ptr fs:[{offset}], {word}",
                offset = in(reg) location.offset,
                word = in(reg) word,
                options(nostack, preserves_flags),
            );
        }
    }

    #[cold]
    fn mark_branch_as_cold() {}

    /// Reads the word at `offset` from the thread pointer.
    ///
    /// # Safety
    /// `offset` is that of the calling thread's slot, or 0.
    #[inline(always)]
    unsafe fn read_word(offset: isize) -> *const () {
        let word;
        // SAFETY: the caller promises that the word exists, and the instruction only reads it.
        unsafe {
            asm!(
                "mov {0}, qword ptr fs:[{0}]",
                inout(reg) ptr::without_provenance::<()>(offset.cast_unsigned()) => word,
                options(pure, readonly, nostack, preserves_flags),
            );
        }
        word
    }

    /// Where the calling thread's slot is.
    struct SlotLocation {
        /// The slot's address minus the thread pointer.
        offset: isize,
        /// The descriptor: a resolver's address, and its argument. In a program, the linker replaces the
        /// descriptor's address with the offset itself, and removes the call.
        descriptor: *const [isize; 2],
    }

    impl SlotLocation {
        /// Whether the offset is the same in every thread.
        fn is_static(&self) -> bool {
            if self.descriptor.addr() == self.offset.cast_unsigned() {
                return true;
            }
            // SAFETY: the linker has kept the descriptor, which lives as long as this code.
            let [_resolver, argument] = unsafe { *self.descriptor };
            // The resolver for static TLS returns its argument, which is negative since that block lies below
            // the thread pointer. The other resolver's argument is an address, which is positive.
            self.offset < 0 && argument == self.offset
        }
    }

    /// Calls the resolver of the slot's TLS descriptor.
    #[inline(always)]
    fn resolve() -> SlotLocation {
        let offset;
        let descriptor;
        // SAFETY: this is the sequence that the x86-64 ABI gives for a TLS descriptor. A resolver should
        // preserve every register but rax and the flags. Before version 2.40, glibc's preserves only the
        // general ones when it allocates a thread's block, so all the others are declared as clobbered.
        unsafe {
            asm!(
                "lea rax, [rip + tgl_thread_slot@TLSDESC]",
                "mov r11, rax",
                "call qword ptr [rax + tgl_thread_slot@TLSCALL]",
                out("rax") offset,
                out("r11") descriptor,
                out("xmm0") _, out("xmm1") _, out("xmm2") _, out("xmm3") _,
                out("xmm4") _, out("xmm5") _, out("xmm6") _, out("xmm7") _,
                out("xmm8") _, out("xmm9") _, out("xmm10") _, out("xmm11") _,
                out("xmm12") _, out("xmm13") _, out("xmm14") _, out("xmm15") _,
                out("xmm16") _, out("xmm17") _, out("xmm18") _, out("xmm19") _,
                out("xmm20") _, out("xmm21") _, out("xmm22") _, out("xmm23") _,
                out("xmm24") _, out("xmm25") _, out("xmm26") _, out("xmm27") _,
                out("xmm28") _, out("xmm29") _, out("xmm30") _, out("xmm31") _,
                out("k0") _, out("k1") _, out("k2") _, out("k3") _,
                out("k4") _, out("k5") _, out("k6") _, out("k7") _,
            );
        }
        SlotLocation { offset, descriptor }
    }
}

/// On other systems the slot is an ordinary thread-local variable.
#[cfg(not(all(
    target_arch = "x86_64",
    target_os = "linux",
    target_env = "gnu",
    target_pointer_width = "64"
)))]
mod implementation {
    use std::cell::Cell;

    thread_local! {
        static SLOT: Cell<*const ()> = const { Cell::new(std::ptr::null()) };
    }

    /// The calling thread's pointer, which is null until it is set.
    #[inline(always)]
    pub fn get() -> *const () {
        SLOT.get()
    }

    pub use get as get_without_call;

    /// Sets the calling thread's pointer.
    pub fn set(value: *const ()) {
        SLOT.set(value);
    }
}
