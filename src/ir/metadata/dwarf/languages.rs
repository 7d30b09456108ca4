//! Source languages.

use crate::ir::named::named;

named! {
    /// A source language.
    enum Language {
        C89 = 0x1, "DW_LANG_C89";
        C = 0x2, "DW_LANG_C";
        ADA83 = 0x3, "DW_LANG_Ada83";
        C_PLUS_PLUS = 0x4, "DW_LANG_C_plus_plus";
        COBOL74 = 0x5, "DW_LANG_Cobol74";
        COBOL85 = 0x6, "DW_LANG_Cobol85";
        FORTRAN77 = 0x7, "DW_LANG_Fortran77";
        FORTRAN90 = 0x8, "DW_LANG_Fortran90";
        PASCAL83 = 0x9, "DW_LANG_Pascal83";
        MODULA2 = 0xa, "DW_LANG_Modula2";
        JAVA = 0xb, "DW_LANG_Java";
        C99 = 0xc, "DW_LANG_C99";
        ADA95 = 0xd, "DW_LANG_Ada95";
        FORTRAN95 = 0xe, "DW_LANG_Fortran95";
        PLI = 0xf, "DW_LANG_PLI";
        OBJC = 0x10, "DW_LANG_ObjC";
        OBJC_PLUS_PLUS = 0x11, "DW_LANG_ObjC_plus_plus";
        UPC = 0x12, "DW_LANG_UPC";
        D = 0x13, "DW_LANG_D";
        PYTHON = 0x14, "DW_LANG_Python";
        OPENCL = 0x15, "DW_LANG_OpenCL";
        GO = 0x16, "DW_LANG_Go";
        MODULA3 = 0x17, "DW_LANG_Modula3";
        HASKELL = 0x18, "DW_LANG_Haskell";
        C_PLUS_PLUS_03 = 0x19, "DW_LANG_C_plus_plus_03";
        C_PLUS_PLUS_11 = 0x1a, "DW_LANG_C_plus_plus_11";
        OCAML = 0x1b, "DW_LANG_OCaml";
        RUST = 0x1c, "DW_LANG_Rust";
        C11 = 0x1d, "DW_LANG_C11";
        SWIFT = 0x1e, "DW_LANG_Swift";
        JULIA = 0x1f, "DW_LANG_Julia";
        DYLAN = 0x20, "DW_LANG_Dylan";
        C_PLUS_PLUS_14 = 0x21, "DW_LANG_C_plus_plus_14";
        FORTRAN03 = 0x22, "DW_LANG_Fortran03";
        FORTRAN08 = 0x23, "DW_LANG_Fortran08";
        RENDERSCRIPT = 0x24, "DW_LANG_RenderScript";
        BLISS = 0x25, "DW_LANG_BLISS";
        KOTLIN = 0x26, "DW_LANG_Kotlin";
        ZIG = 0x27, "DW_LANG_Zig";
        CRYSTAL = 0x28, "DW_LANG_Crystal";
        C_PLUS_PLUS_17 = 0x2a, "DW_LANG_C_plus_plus_17";
        C_PLUS_PLUS_20 = 0x2b, "DW_LANG_C_plus_plus_20";
        C17 = 0x2c, "DW_LANG_C17";
        FORTRAN18 = 0x2d, "DW_LANG_Fortran18";
        ADA2005 = 0x2e, "DW_LANG_Ada2005";
        ADA2012 = 0x2f, "DW_LANG_Ada2012";
        HIP = 0x30, "DW_LANG_HIP";
        ASSEMBLY = 0x31, "DW_LANG_Assembly";
        C_SHARP = 0x32, "DW_LANG_C_sharp";
        MOJO = 0x33, "DW_LANG_Mojo";
        GLSL = 0x34, "DW_LANG_GLSL";
        GLSL_ES = 0x35, "DW_LANG_GLSL_ES";
        HLSL = 0x36, "DW_LANG_HLSL";
        OPENCL_CPP = 0x37, "DW_LANG_OpenCL_CPP";
        CPP_FOR_OPENCL = 0x38, "DW_LANG_CPP_for_OpenCL";
        SYCL = 0x39, "DW_LANG_SYCL";
        METAL = 0x3d, "DW_LANG_Metal";
        RUBY = 0x40, "DW_LANG_Ruby";
        MOVE = 0x41, "DW_LANG_Move";
        HYLO = 0x42, "DW_LANG_Hylo";
        MIPS_ASSEMBLER = 0x8001, "DW_LANG_Mips_Assembler";
        GOOGLE_RENDERSCRIPT = 0x8e57, "DW_LANG_GOOGLE_RenderScript";
        BORLAND_DELPHI = 0xb000, "DW_LANG_BORLAND_Delphi";
    }
}

named! {
    /// A source language without its version.
    enum LanguageName {
        ADA = 0x1, "DW_LNAME_Ada";
        BLISS = 0x2, "DW_LNAME_BLISS";
        C = 0x3, "DW_LNAME_C";
        C_PLUS_PLUS = 0x4, "DW_LNAME_C_plus_plus";
        COBOL = 0x5, "DW_LNAME_Cobol";
        CRYSTAL = 0x6, "DW_LNAME_Crystal";
        D = 0x7, "DW_LNAME_D";
        DYLAN = 0x8, "DW_LNAME_Dylan";
        FORTRAN = 0x9, "DW_LNAME_Fortran";
        GO = 0xa, "DW_LNAME_Go";
        HASKELL = 0xb, "DW_LNAME_Haskell";
        JAVA = 0xc, "DW_LNAME_Java";
        JULIA = 0xd, "DW_LNAME_Julia";
        KOTLIN = 0xe, "DW_LNAME_Kotlin";
        MODULA2 = 0xf, "DW_LNAME_Modula2";
        MODULA3 = 0x10, "DW_LNAME_Modula3";
        OBJC = 0x11, "DW_LNAME_ObjC";
        OBJC_PLUS_PLUS = 0x12, "DW_LNAME_ObjC_plus_plus";
        OCAML = 0x13, "DW_LNAME_OCaml";
        OPENCL_C = 0x14, "DW_LNAME_OpenCL_C";
        PASCAL = 0x15, "DW_LNAME_Pascal";
        PLI = 0x16, "DW_LNAME_PLI";
        PYTHON = 0x17, "DW_LNAME_Python";
        RENDERSCRIPT = 0x18, "DW_LNAME_RenderScript";
        RUST = 0x19, "DW_LNAME_Rust";
        SWIFT = 0x1a, "DW_LNAME_Swift";
        UPC = 0x1b, "DW_LNAME_UPC";
        ZIG = 0x1c, "DW_LNAME_Zig";
        ASSEMBLY = 0x1d, "DW_LNAME_Assembly";
        C_SHARP = 0x1e, "DW_LNAME_C_sharp";
        MOJO = 0x1f, "DW_LNAME_Mojo";
        GLSL = 0x20, "DW_LNAME_GLSL";
        GLSL_ES = 0x21, "DW_LNAME_GLSL_ES";
        HLSL = 0x22, "DW_LNAME_HLSL";
        OPENCL_CPP = 0x23, "DW_LNAME_OpenCL_CPP";
        CPP_FOR_OPENCL = 0x24, "DW_LNAME_CPP_for_OpenCL";
        SYCL = 0x25, "DW_LNAME_SYCL";
        RUBY = 0x26, "DW_LNAME_Ruby";
        MOVE = 0x27, "DW_LNAME_Move";
        HYLO = 0x28, "DW_LNAME_Hylo";
        METAL = 0x2c, "DW_LNAME_Metal";
    }
}
