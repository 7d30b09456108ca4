; ModuleID = 'literals'
source_filename = "literals"

define void @f(ptr %p) !dbg !4 {
  store i32 0, ptr %p, align 4, !dbg !7
  store i32 1, ptr %p, align 4, !dbg !8
  store i32 2, ptr %p, align 4, !dbg !9
  store i32 3, ptr %p, align 4, !dbg !10
  store i32 4, ptr %p, align 4, !dbg !11
  store i32 5, ptr %p, align 4, !dbg !12
  store i32 6, ptr %p, align 4, !dbg !13
  store i32 7, ptr %p, align 4, !dbg !13
  store i32 8, ptr %p, align 4, !dbg !14
  store i32 9, ptr %p, align 4, !dbg !15
  store i32 10, ptr %p, align 4, !dbg !16
  store i32 11, ptr %p, align 4, !dbg !16
  store i32 12, ptr %p, align 4, !dbg !17
  store i32 13, ptr %p, align 4, !dbg !18
  store i32 14, ptr %p, align 4, !dbg !19
  store i32 15, ptr %p, align 4, !dbg !19
  store i32 16, ptr %p, align 4, !dbg !20
  store i32 17, ptr %p, align 4, !dbg !21
  store i32 18, ptr %p, align 4, !dbg !22
  store i32 19, ptr %p, align 4, !dbg !23
  store i32 20, ptr %p, align 4, !dbg !24
  store i32 21, ptr %p, align 4, !dbg !25
  store i32 22, ptr %p, align 4, !dbg !26
  store i32 23, ptr %p, align 4, !dbg !27
  store i32 24, ptr %p, align 4, !dbg !28
  store i32 25, ptr %p, align 4, !dbg !29
  store i32 26, ptr %p, align 4, !dbg !30
  store i32 27, ptr %p, align 4, !dbg !30
  store i32 28, ptr %p, align 4, !dbg !31
  store i32 29, ptr %p, align 4, !dbg !32
  store i32 30, ptr %p, align 4, !dbg !33
  store i32 31, ptr %p, align 4, !dbg !34
  store i32 32, ptr %p, align 4, !dbg !35
  store i32 33, ptr %p, align 4, !dbg !36
  store i32 34, ptr %p, align 4, !dbg !37
  store i32 35, ptr %p, align 4, !dbg !38
  store i32 36, ptr %p, align 4, !dbg !39
  store i32 37, ptr %p, align 4, !dbg !40
  store i32 38, ptr %p, align 4, !dbg !41
  store i32 39, ptr %p, align 4, !dbg !42
  store i32 40, ptr %p, align 4, !dbg !43
  store i32 41, ptr %p, align 4, !dbg !43
  store i32 42, ptr %p, align 4, !dbg !44
  store i32 43, ptr %p, align 4, !dbg !45
  store i32 44, ptr %p, align 4, !dbg !46
  store i32 45, ptr %p, align 4, !dbg !47
  store i32 46, ptr %p, align 4, !dbg !48
  store i32 47, ptr %p, align 4, !dbg !49
  store i32 48, ptr %p, align 4, !dbg !50
  store i32 49, ptr %p, align 4, !dbg !50
  store i32 50, ptr %p, align 4, !dbg !51
  store i32 51, ptr %p, align 4, !dbg !52
  store i32 52, ptr %p, align 4, !dbg !53
  store i32 53, ptr %p, align 4, !dbg !53
  store i32 54, ptr %p, align 4, !dbg !54
  store i32 55, ptr %p, align 4, !dbg !54
  store i32 56, ptr %p, align 4, !dbg !55
  store i32 57, ptr %p, align 4, !dbg !55
  store i32 58, ptr %p, align 4, !dbg !56
  store i32 59, ptr %p, align 4, !dbg !57
  store i32 57, ptr %p, align 4, !dbg !58
  store i32 57, ptr %p, align 4, !dbg !59
  store i32 57, ptr %p, align 4, !dbg !60
  store i32 57, ptr %p, align 4, !dbg !61
  store i32 3, ptr %p, align 4, !dbg !62
  store i32 29, ptr %p, align 4, !dbg !63
  store i32 29, ptr %p, align 4, !dbg !64
  store i32 29, ptr %p, align 4, !dbg !64
  store i32 3, ptr %p, align 4, !dbg !65
  store i32 3, ptr %p, align 4, !dbg !66
  store i32 29, ptr %p, align 4, !dbg !67
  store i32 57, ptr %p, align 4, !dbg !68
  store i32 29, ptr %p, align 4, !dbg !69
  store i32 57, ptr %p, align 4, !dbg !69
  store i32 57, ptr %p, align 4, !dbg !70
  store i32 3, ptr %p, align 4, !dbg !70
  store i32 57, ptr %p, align 4, !dbg !71
  store i32 3, ptr %p, align 4, !dbg !72
  store i32 57, ptr %p, align 4, !dbg !73
  store i32 29, ptr %p, align 4, !dbg !73
  store i32 57, ptr %p, align 4, !dbg !74
  store i32 29, ptr %p, align 4, !dbg !74
  store i32 29, ptr %p, align 4, !dbg !75
  store i32 57, ptr %p, align 4, !dbg !75
  store i32 57, ptr %p, align 4, !dbg !76
  store i32 57, ptr %p, align 4, !dbg !77
  store i32 3, ptr %p, align 4, !dbg !78
  store i32 3, ptr %p, align 4, !dbg !79
  store i32 3, ptr %p, align 4, !dbg !80
  store i32 57, ptr %p, align 4, !dbg !81
  store i32 29, ptr %p, align 4, !dbg !82
  store i32 29, ptr %p, align 4, !dbg !82
  store i32 29, ptr %p, align 4, !dbg !83
  store i32 29, ptr %p, align 4, !dbg !84
  store i32 57, ptr %p, align 4, !dbg !85
  store i32 57, ptr %p, align 4, !dbg !86
  store i32 29, ptr %p, align 4, !dbg !87
  store i32 57, ptr %p, align 4, !dbg !88
  store i32 57, ptr %p, align 4, !dbg !89
  store i32 3, ptr %p, align 4, !dbg !90
  store i32 3, ptr %p, align 4, !dbg !91
  store i32 29, ptr %p, align 4, !dbg !92
  store i32 57, ptr %p, align 4, !dbg !93
  store i32 57, ptr %p, align 4, !dbg !94
  store i32 29, ptr %p, align 4, !dbg !95
  store i32 29, ptr %p, align 4, !dbg !95
  store i32 3, ptr %p, align 4, !dbg !96
  store i32 57, ptr %p, align 4, !dbg !96
  store i32 57, ptr %p, align 4, !dbg !97
  store i32 29, ptr %p, align 4, !dbg !98
  store i32 3, ptr %p, align 4, !dbg !99
  store i32 57, ptr %p, align 4, !dbg !99
  store i32 57, ptr %p, align 4, !dbg !100
  store i32 3, ptr %p, align 4, !dbg !101
  store i32 57, ptr %p, align 4, !dbg !102
  store i32 3, ptr %p, align 4, !dbg !103
  store i32 3, ptr %p, align 4, !dbg !104
  store i32 3, ptr %p, align 4, !dbg !105
  store i32 3, ptr %p, align 4, !dbg !106
  store i32 3, ptr %p, align 4, !dbg !106
  store i32 3, ptr %p, align 4, !dbg !107
  store i32 3, ptr %p, align 4, !dbg !108
  store i32 29, ptr %p, align 4, !dbg !109
  store i32 3, ptr %p, align 4, !dbg !109
  store i32 29, ptr %p, align 4, !dbg !110
  store i32 3, ptr %p, align 4, !dbg !110
  store i32 29, ptr %p, align 4, !dbg !111
  store i32 57, ptr %p, align 4, !dbg !112
  store i32 29, ptr %p, align 4, !dbg !113
  store i32 29, ptr %p, align 4, !dbg !114
  store i32 29, ptr %p, align 4, !dbg !115
  store i32 3, ptr %p, align 4, !dbg !116
  store i32 29, ptr %p, align 4, !dbg !117
  store i32 29, ptr %p, align 4, !dbg !118
  store i32 29, ptr %p, align 4, !dbg !119
  store i32 29, ptr %p, align 4, !dbg !120
  store i32 57, ptr %p, align 4, !dbg !121
  store i32 57, ptr %p, align 4, !dbg !122
  store i32 3, ptr %p, align 4, !dbg !123
  store i32 3, ptr %p, align 4, !dbg !124
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!names = !{!3}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{!"n0", !"n1", !"n2", !"n3", !"n4", !"n5", !"n6", !"n7", !"n8", !"n9", !"n10", !"n11", !"n12", !"n13", !"n14", !"n15", !"n16", !"n17", !"n18", !"n19", !"n20", !"n21", !"n22", !"n23", !"n24", !"n25", !"n26", !"n27", !"n28", !"n29", !"n30", !"n31", !"n32", !"n33", !"n34", !"n35", !"n36", !"n37", !"n38", !"n39", !"n40", !"n41", !"n42", !"n43", !"n44", !"n45", !"n46", !"n47", !"n48", !"n49", !"n50", !"n51", !"n52", !"n53", !"n54", !"n55", !"n56", !"n57", !"n58", !"n59", !"n60", !"n61", !"n62", !"n63", !"n64", !"n65", !"n66", !"n67", !"n68", !"n69", !"n70", !"n71", !"n72", !"n73", !"n74", !"n75", !"n76", !"n77", !"n78", !"n79", !"n80", !"n81", !"n82", !"n83", !"n84", !"n85", !"n86", !"n87", !"n88", !"n89", !"n90", !"n91", !"n92", !"n93", !"n94", !"n95", !"n96", !"n97", !"n98", !"n99", !"n100", !"n101", !"n102", !"n103", !"n104", !"n105", !"n106", !"n107", !"n108", !"n109", !"n110", !"n111", !"n112", !"n113", !"n114", !"n115", !"n116", !"n117", !"n118", !"n119", !"n120", !"n121", !"n122", !"n123", !"n124", !"n125", !"n126", !"n127", !"n128", !"n129", !"n130", !"n131", !"n132", !"n133", !"n134", !"n135", !"n136", !"n137", !"n138", !"n139", !"n140", !"n141", !"n142", !"n143", !"n144", !"n145", !"n146", !"n147", !"n148", !"n149", !"n150", !"n151", !"n152", !"n153", !"n154", !"n155", !"n156", !"n157", !"n158", !"n159", !"n160", !"n161", !"n162", !"n163", !"n164", !"n165", !"n166", !"n167", !"n168", !"n169", !"n170", !"n171", !"n172", !"n173", !"n174", !"n175", !"n176", !"n177", !"n178", !"n179", !"n180", !"n181", !"n182", !"n183", !"n184", !"n185", !"n186", !"n187", !"n188", !"n189", !"n190", !"n191", !"n192", !"n193", !"n194", !"n195", !"n196", !"n197", !"n198", !"n199", !"n3", !"n3", !"n170", !"n3", !"n90", !"n170", !"n170", !"n170", !"n90", !"n170", !"n3", !"n170", !"n170", !"n170", !"n90", !"n3", !"n170", !"n170", !"n3", !"n90", !"n170", !"n170", !"n90", !"n170", !"n170", !"n90", !"n3", !"n170", !"n90", !"n3", !"n3", !"n3", !"n90", !"n3", !"n3", !"n90", !"n90", !"n170", !"n3", !"n90", !"n170", !"n90", !"n3", !"n3", !"n170", !"n3", !"n170", !"n3", !"n170", !"n90", !"n3", !"n170", !"n170", !"n170", !"n3", !"n90", !"n3", !"n90", !"n3", !"n3", !"n170", !"n170", !"n90", !"n170", !"n3", !"n90", !"n3", !"n170", !"n90", !"n90", !"n170", !"n90", !"n3", !"n90", !"n170", !"n90", !"n90", !"n3", !"n3", !"n3", !"n90", !"n170", !"n3", !"n90", !"n90", !"n3", !"n90", !"n170", !"n3", !"n90", !"n170", !"n90", !"n170", !"n170", !"n90", !"n170", !"n3", !"n3", !"n170", !"n3", !"n3", !"n3", !"n3", !"n3", !"n170", !"n3", !"n90", !"n90", !"n170", !"n170", !"n90", !"n90", !"n90", !"n90", !"n3", !"n90", !"n3", !"n170", !"n170", !"n90", !"n3", !"n170", !"n170", !"n3", !"n90", !"n3", !"n90", !"n3", !"n90", !"n3", !"n3", !"n90", !"n3", !"n170", !"n170", !"n90", !"n3", !"n170", !"n170", !"n3", !"n170", !"n3", !"n90", !"n90", !"n90", !"n170", !"n170", !"n3", !"n90", !"n90", !"n3", !"n3", !"n90", !"n3", !"n170", !"n170", !"n3", !"n3", !"n90", !"n3", !"n3", !"n3", !"n3", !"n170", !"n90", !"n3", !"n3", !"n90", !"n3", !"n170", !"n3", !"n3", !"n170", !"n3", !"n90", !"n90", !"n170", !"n90", !"n170", !"n90", !"n170", !"n90", !"n90", !"n3", !"n3", !"n170", !"n90", !"n3", !"n3", !"n3", !"n90", !"n170", !"n170", !"n90", !"n90", !"n90", !"n90", !"n90", !"n3", !"n3"}
!4 = distinct !DISubprogram(name: "f", scope: null, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !6)
!6 = !{}
!7 = !DILocation(line: 1, column: 77, scope: !4)
!8 = !DILocation(line: 1, column: 9001, scope: !4)
!9 = !DILocation(line: 2, column: 77, scope: !4)
!10 = !DILocation(line: 2, column: 1500, scope: !4)
!11 = !DILocation(line: 3, column: 77, scope: !4)
!12 = !DILocation(line: 3, column: 1500, scope: !4)
!13 = !DILocation(line: 4, column: 1500, scope: !4)
!14 = !DILocation(line: 5, column: 9001, scope: !4)
!15 = !DILocation(line: 5, column: 1500, scope: !4)
!16 = !DILocation(line: 6, column: 77, scope: !4)
!17 = !DILocation(line: 7, column: 1500, scope: !4)
!18 = !DILocation(line: 7, column: 77, scope: !4)
!19 = !DILocation(line: 8, column: 1500, scope: !4)
!20 = !DILocation(line: 9, column: 9001, scope: !4)
!21 = !DILocation(line: 9, column: 77, scope: !4)
!22 = !DILocation(line: 10, column: 9001, scope: !4)
!23 = !DILocation(line: 10, column: 1500, scope: !4)
!24 = !DILocation(line: 11, column: 1500, scope: !4)
!25 = !DILocation(line: 11, column: 9001, scope: !4)
!26 = !DILocation(line: 12, column: 77, scope: !4)
!27 = !DILocation(line: 12, column: 9001, scope: !4)
!28 = !DILocation(line: 13, column: 77, scope: !4)
!29 = !DILocation(line: 13, column: 1500, scope: !4)
!30 = !DILocation(line: 14, column: 77, scope: !4)
!31 = !DILocation(line: 15, column: 77, scope: !4)
!32 = !DILocation(line: 15, column: 9001, scope: !4)
!33 = !DILocation(line: 16, column: 9001, scope: !4)
!34 = !DILocation(line: 16, column: 77, scope: !4)
!35 = !DILocation(line: 17, column: 1500, scope: !4)
!36 = !DILocation(line: 17, column: 9001, scope: !4)
!37 = !DILocation(line: 18, column: 77, scope: !4)
!38 = !DILocation(line: 18, column: 1500, scope: !4)
!39 = !DILocation(line: 19, column: 9001, scope: !4)
!40 = !DILocation(line: 19, column: 77, scope: !4)
!41 = !DILocation(line: 20, column: 9001, scope: !4)
!42 = !DILocation(line: 20, column: 77, scope: !4)
!43 = !DILocation(line: 21, column: 1500, scope: !4)
!44 = !DILocation(line: 22, column: 9001, scope: !4)
!45 = !DILocation(line: 22, column: 77, scope: !4)
!46 = !DILocation(line: 23, column: 1500, scope: !4)
!47 = !DILocation(line: 23, column: 77, scope: !4)
!48 = !DILocation(line: 24, column: 9001, scope: !4)
!49 = !DILocation(line: 24, column: 77, scope: !4)
!50 = !DILocation(line: 25, column: 1500, scope: !4)
!51 = !DILocation(line: 26, column: 77, scope: !4)
!52 = !DILocation(line: 26, column: 1500, scope: !4)
!53 = !DILocation(line: 27, column: 9001, scope: !4)
!54 = !DILocation(line: 28, column: 77, scope: !4)
!55 = !DILocation(line: 29, column: 9001, scope: !4)
!56 = !DILocation(line: 30, column: 1500, scope: !4)
!57 = !DILocation(line: 30, column: 77, scope: !4)
!58 = !DILocation(line: 31, column: 1500, scope: !4)
!59 = !DILocation(line: 31, column: 9001, scope: !4)
!60 = !DILocation(line: 32, column: 1500, scope: !4)
!61 = !DILocation(line: 32, column: 9001, scope: !4)
!62 = !DILocation(line: 33, column: 1500, scope: !4)
!63 = !DILocation(line: 33, column: 9001, scope: !4)
!64 = !DILocation(line: 34, column: 9001, scope: !4)
!65 = !DILocation(line: 35, column: 1500, scope: !4)
!66 = !DILocation(line: 35, column: 9001, scope: !4)
!67 = !DILocation(line: 36, column: 1500, scope: !4)
!68 = !DILocation(line: 36, column: 77, scope: !4)
!69 = !DILocation(line: 37, column: 9001, scope: !4)
!70 = !DILocation(line: 38, column: 1500, scope: !4)
!71 = !DILocation(line: 39, column: 9001, scope: !4)
!72 = !DILocation(line: 39, column: 77, scope: !4)
!73 = !DILocation(line: 40, column: 1500, scope: !4)
!74 = !DILocation(line: 41, column: 77, scope: !4)
!75 = !DILocation(line: 42, column: 9001, scope: !4)
!76 = !DILocation(line: 43, column: 1500, scope: !4)
!77 = !DILocation(line: 43, column: 77, scope: !4)
!78 = !DILocation(line: 44, column: 9001, scope: !4)
!79 = !DILocation(line: 44, column: 77, scope: !4)
!80 = !DILocation(line: 45, column: 9001, scope: !4)
!81 = !DILocation(line: 45, column: 77, scope: !4)
!82 = !DILocation(line: 46, column: 9001, scope: !4)
!83 = !DILocation(line: 47, column: 1500, scope: !4)
!84 = !DILocation(line: 47, column: 9001, scope: !4)
!85 = !DILocation(line: 48, column: 9001, scope: !4)
!86 = !DILocation(line: 48, column: 77, scope: !4)
!87 = !DILocation(line: 49, column: 9001, scope: !4)
!88 = !DILocation(line: 49, column: 77, scope: !4)
!89 = !DILocation(line: 50, column: 9001, scope: !4)
!90 = !DILocation(line: 50, column: 1500, scope: !4)
!91 = !DILocation(line: 51, column: 1500, scope: !4)
!92 = !DILocation(line: 51, column: 9001, scope: !4)
!93 = !DILocation(line: 52, column: 77, scope: !4)
!94 = !DILocation(line: 52, column: 1500, scope: !4)
!95 = !DILocation(line: 53, column: 1500, scope: !4)
!96 = !DILocation(line: 54, column: 9001, scope: !4)
!97 = !DILocation(line: 55, column: 1500, scope: !4)
!98 = !DILocation(line: 55, column: 9001, scope: !4)
!99 = !DILocation(line: 56, column: 77, scope: !4)
!100 = !DILocation(line: 57, column: 9001, scope: !4)
!101 = !DILocation(line: 57, column: 77, scope: !4)
!102 = !DILocation(line: 58, column: 1500, scope: !4)
!103 = !DILocation(line: 58, column: 9001, scope: !4)
!104 = !DILocation(line: 59, column: 77, scope: !4)
!105 = !DILocation(line: 59, column: 1500, scope: !4)
!106 = !DILocation(line: 60, column: 1500, scope: !4)
!107 = !DILocation(line: 61, column: 9001, scope: !4)
!108 = !DILocation(line: 61, column: 1500, scope: !4)
!109 = !DILocation(line: 62, column: 77, scope: !4)
!110 = !DILocation(line: 63, column: 9001, scope: !4)
!111 = !DILocation(line: 64, column: 9001, scope: !4)
!112 = !DILocation(line: 64, column: 1500, scope: !4)
!113 = !DILocation(line: 65, column: 9001, scope: !4)
!114 = !DILocation(line: 65, column: 1500, scope: !4)
!115 = !DILocation(line: 66, column: 77, scope: !4)
!116 = !DILocation(line: 66, column: 1500, scope: !4)
!117 = !DILocation(line: 67, column: 1500, scope: !4)
!118 = !DILocation(line: 67, column: 77, scope: !4)
!119 = !DILocation(line: 68, column: 77, scope: !4)
!120 = !DILocation(line: 68, column: 9001, scope: !4)
!121 = !DILocation(line: 69, column: 77, scope: !4)
!122 = !DILocation(line: 69, column: 1500, scope: !4)
!123 = !DILocation(line: 70, column: 77, scope: !4)
!124 = !DILocation(line: 70, column: 1500, scope: !4)
