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
        KOTLIN = 0x26, "DW_LANG_Kotlin" where since(16);
        ZIG = 0x27, "DW_LANG_Zig" where since(16);
        CRYSTAL = 0x28, "DW_LANG_Crystal" where since(16);
        C_PLUS_PLUS_17 = 0x2a, "DW_LANG_C_plus_plus_17" where since(16);
        C_PLUS_PLUS_20 = 0x2b, "DW_LANG_C_plus_plus_20" where since(16);
        C17 = 0x2c, "DW_LANG_C17" where since(16);
        FORTRAN18 = 0x2d, "DW_LANG_Fortran18" where since(16);
        ADA2005 = 0x2e, "DW_LANG_Ada2005" where since(16);
        ADA2012 = 0x2f, "DW_LANG_Ada2012" where since(16);
        HIP = 0x30, "DW_LANG_HIP" where since(19);
        ASSEMBLY = 0x31, "DW_LANG_Assembly" where since(19);
        C_SHARP = 0x32, "DW_LANG_C_sharp" where since(19);
        MOJO = 0x33, "DW_LANG_Mojo" where since(17);
        GLSL = 0x34, "DW_LANG_GLSL" where since(19);
        GLSL_ES = 0x35, "DW_LANG_GLSL_ES" where since(19);
        HLSL = 0x36, "DW_LANG_HLSL" where since(19);
        OPENCL_CPP = 0x37, "DW_LANG_OpenCL_CPP" where since(19);
        CPP_FOR_OPENCL = 0x38, "DW_LANG_CPP_for_OpenCL" where since(19);
        SYCL = 0x39, "DW_LANG_SYCL" where since(19);
        METAL = 0x3d, "DW_LANG_Metal" where since(20);
        RUBY = 0x40, "DW_LANG_Ruby" where since(19);
        MOVE = 0x41, "DW_LANG_Move" where since(19);
        HYLO = 0x42, "DW_LANG_Hylo" where since(19);
        MIPS_ASSEMBLER = 0x8001, "DW_LANG_Mips_Assembler";
        GOOGLE_RENDERSCRIPT = 0x8e57, "DW_LANG_GOOGLE_RenderScript";
        BORLAND_DELPHI = 0xb000, "DW_LANG_BORLAND_Delphi";
    }
}

named! {
    /// A source language without its version.
    enum LanguageName {
        ADA = 0x1, "DW_LNAME_Ada" where since(22);
        BLISS = 0x2, "DW_LNAME_BLISS" where since(22);
        C = 0x3, "DW_LNAME_C" where since(22);
        C_PLUS_PLUS = 0x4, "DW_LNAME_C_plus_plus" where since(22);
        COBOL = 0x5, "DW_LNAME_Cobol" where since(22);
        CRYSTAL = 0x6, "DW_LNAME_Crystal" where since(22);
        D = 0x7, "DW_LNAME_D" where since(22);
        DYLAN = 0x8, "DW_LNAME_Dylan" where since(22);
        FORTRAN = 0x9, "DW_LNAME_Fortran" where since(22);
        GO = 0xa, "DW_LNAME_Go" where since(22);
        HASKELL = 0xb, "DW_LNAME_Haskell" where since(22);
        JAVA = 0xc, "DW_LNAME_Java" where since(22);
        JULIA = 0xd, "DW_LNAME_Julia" where since(22);
        KOTLIN = 0xe, "DW_LNAME_Kotlin" where since(22);
        MODULA2 = 0xf, "DW_LNAME_Modula2" where since(22);
        MODULA3 = 0x10, "DW_LNAME_Modula3" where since(22);
        OBJC = 0x11, "DW_LNAME_ObjC" where since(22);
        OBJC_PLUS_PLUS = 0x12, "DW_LNAME_ObjC_plus_plus" where since(22);
        OCAML = 0x13, "DW_LNAME_OCaml" where since(22);
        OPENCL_C = 0x14, "DW_LNAME_OpenCL_C" where since(22);
        PASCAL = 0x15, "DW_LNAME_Pascal" where since(22);
        PLI = 0x16, "DW_LNAME_PLI" where since(22);
        PYTHON = 0x17, "DW_LNAME_Python" where since(22);
        RENDERSCRIPT = 0x18, "DW_LNAME_RenderScript" where since(22);
        RUST = 0x19, "DW_LNAME_Rust" where since(22);
        SWIFT = 0x1a, "DW_LNAME_Swift" where since(22);
        UPC = 0x1b, "DW_LNAME_UPC" where since(22);
        ZIG = 0x1c, "DW_LNAME_Zig" where since(22);
        ASSEMBLY = 0x1d, "DW_LNAME_Assembly" where since(22);
        C_SHARP = 0x1e, "DW_LNAME_C_sharp" where since(22);
        MOJO = 0x1f, "DW_LNAME_Mojo" where since(22);
        GLSL = 0x20, "DW_LNAME_GLSL" where since(22);
        GLSL_ES = 0x21, "DW_LNAME_GLSL_ES" where since(22);
        HLSL = 0x22, "DW_LNAME_HLSL" where since(22);
        OPENCL_CPP = 0x23, "DW_LNAME_OpenCL_CPP" where since(22);
        CPP_FOR_OPENCL = 0x24, "DW_LNAME_CPP_for_OpenCL" where since(22);
        SYCL = 0x25, "DW_LNAME_SYCL" where since(22);
        RUBY = 0x26, "DW_LNAME_Ruby" where since(22);
        MOVE = 0x27, "DW_LNAME_Move" where since(22);
        HYLO = 0x28, "DW_LNAME_Hylo" where since(22);
        HIP = 0x29, "DW_LNAME_HIP" where since(23);
        METAL = 0x2c, "DW_LNAME_Metal" where since(22);
    }
}
