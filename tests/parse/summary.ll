source_filename = "summary.c"

@counter = global i32 0
@sink = global i32 0
@table = constant [1 x ptr] [ptr @leaf]

@other = alias void (), ptr @root

declare void @outside()

define void @leaf() {
  ret void
}

define void @root(ptr %p) {
  %v = load i32, ptr @counter, align 4
  store i32 1, ptr @sink, align 4
  call void @leaf()
  tail call void @outside()
  ret void
}

^0 = module: (path: "summary.c", hash: (0, 0, 0, 0, 0))
^1 = gv: (name: "root", summaries: (function: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 0, canAutoHide: 0, importType: definition), insts: 5, calls: ((callee: ^2, hotness: hot), (callee: ^6, tail: 1)), typeIdInfo: (typeTests: (11, 12), typeTestAssumeVCalls: (vFuncId: (guid: 13, offset: 8)), typeCheckedLoadVCalls: (vFuncId: (guid: 14, offset: 16)), typeTestAssumeConstVCalls: ((vFuncId: (guid: 15, offset: 0), args: (1, 2))), typeCheckedLoadConstVCalls: ((vFuncId: (guid: 16, offset: 24)))), allocs: ((versions: (none), memProf: ((type: notcold, stackIds: (21)), (type: cold, stackIds: (22, 23))))), callsites: ((callee: ^2, clones: (0), stackIds: (21))), params: ((param: 0, offset: [-1, 3], calls: ((callee: ^6, param: 1, offset: [0, 7])))), refs: (readonly ^5, writeonly ^4)))) ; guid = 5800840261926955363
^2 = gv: (name: "leaf", summaries: (function: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 1, dsoLocal: 0, canAutoHide: 0, importType: definition), insts: 1, funcFlags: (readNone: 0, readOnly: 0, noRecurse: 0, returnDoesNotAlias: 0, noInline: 1, alwaysInline: 0, noUnwind: 0, mayThrow: 0, hasUnknownCall: 0, mustBeUnreachable: 0)))) ; guid = 7399155579282764986
^3 = gv: (name: "table", summaries: (variable: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 0, canAutoHide: 0, importType: definition), varFlags: (readonly: 1, writeonly: 0, constant: 1, vcall_visibility: 1), vTableFuncs: ((virtFunc: ^2, offset: 0)), refs: (^2)))) ; guid = 8539373648025336234
^4 = gv: (name: "sink", summaries: (variable: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 1, live: 0, dsoLocal: 0, canAutoHide: 0, importType: definition), varFlags: (readonly: 0, writeonly: 1, constant: 0)))) ; guid = 11079572442044293366
^5 = gv: (name: "counter", summaries: (variable: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 1, canAutoHide: 0, importType: definition), varFlags: (readonly: 1, writeonly: 0, constant: 0)))) ; guid = 12299425351804087176
^6 = gv: (name: "outside") ; guid = 12882670254691647939
^7 = gv: (name: "other", summaries: (alias: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 0, dsoLocal: 0, canAutoHide: 0, importType: definition), aliasee: ^1))) ; guid = 13598193224579702649
^8 = typeidCompatibleVTable: (name: "_ZTS1A", summary: ((offset: 0, ^3))) ; guid = 7004155349499253778
^9 = flags: 8
^10 = blockcount: 2
