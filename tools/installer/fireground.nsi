; The installer for one user. tools/build_installer.py defines VERSION, RUNTIME, KILOBYTES and OUT.

Target amd64-unicode
Name "Fireground"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Fireground"
InstallDirRegKey HKCU "Software\Microsoft\Windows\CurrentVersion\Uninstall\Fireground" "InstallLocation"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib
BrandingText "Fireground ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Fireground"
VIAddVersionKey FileDescription "Fireground's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "GNU General Public License, version 3 or later"

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

; The program has a folder to itself, so that replacing it can never touch a user's files.
!define PROGRAM "$INSTDIR\fireground-runtime"
!define ICON "${PROGRAM}\fireground.ico"
!define PYTHON "${PROGRAM}\pythonw.exe"
!define DESKTOP "-m fireground.desktop"
!define TOOLS "$SMPROGRAMS\Fireground tools"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Fireground"
!define ASSOCIATIONS_CHANGED 0x08000000

!define MUI_ICON "${RUNTIME}/fireground.ico"
!define MUI_UNICON "${RUNTIME}/fireground.ico"
!define MUI_WELCOMEPAGE_TEXT "This installs Fireground ${VERSION} for you alone. It needs no administrator and no network, and takes a few minutes.$\n$\nIf Fireground is installed already, it is replaced. Your records and scenarios are kept.$\n$\nFireground is free software, under the GNU General Public License, and comes with no warranty."
!define MUI_FINISHPAGE_TEXT "Fireground is in the Start menu. Its Help shows how to run a first drill."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open Fireground now"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenLauncher
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your records, scenarios and settings are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets no one write to a library that a running program has loaded.
!macro RemoveProgram
  ${DoWhile} ${FileExists} "${PROGRAM}\python311.dll"
    ClearErrors
    FileOpen $0 "${PROGRAM}\python311.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Fireground is open. Close its windows, and then press Retry." /SD IDCANCEL IDRETRY`
      Abort "Nothing has been changed."
    ${EndIf}
  ${Loop}
  SetDetailsPrint textonly
  RMDir /r "${PROGRAM}"
!macroend

!macro Associate ENDING KIND WORDS
  WriteRegStr HKCU "Software\Classes\${ENDING}" "" "${KIND}"
  WriteRegStr HKCU "Software\Classes\${KIND}" "" "${WORDS}"
  WriteRegStr HKCU "Software\Classes\${KIND}\DefaultIcon" "" "${ICON}"
  WriteRegStr HKCU "Software\Classes\${KIND}\shell\open" "FriendlyAppName" "Fireground"
  WriteRegStr HKCU "Software\Classes\${KIND}\shell\open\command" "" '"${PYTHON}" ${DESKTOP} "%1"'
!macroend

!macro Dissociate ENDING KIND
  DeleteRegKey HKCU "Software\Classes\${ENDING}"
  DeleteRegKey HKCU "Software\Classes\${KIND}"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_OK|MB_ICONSTOP "Fireground needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Function OpenLauncher
  Exec '"${PYTHON}" ${DESKTOP}'
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "${PROGRAM}"
  File /r "${RUNTIME}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"

  ; A shortcut starts in this folder, which is where the launcher then offers to save files.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Fireground.lnk" "${PYTHON}" "${DESKTOP}" "${ICON}" 0 SW_SHOWNORMAL "" "Learn to command a house fire"
  CreateDirectory "${TOOLS}"
  CreateShortcut "${TOOLS}\Fireground command prompt.lnk" "$SYSDIR\cmd.exe" '/k set "PATH=${PROGRAM}\command;%PATH%" & echo Where the manual says ./run, type fireground. To begin, type: fireground --help'
  CreateShortcut "${TOOLS}\Licences.lnk" "${PROGRAM}\licences"

  !insertmacro Associate ".fgrecord" "Fireground.Record" "Fireground record"
  !insertmacro Associate ".fgscenario" "Fireground.Scenario" "Fireground scenario"
  System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"

  WriteRegStr HKCU "${LISTING}" "DisplayName" "Fireground"
  WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${ICON}"
  WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" "QuietUninstallString" '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$SMPROGRAMS\Fireground.lnk"
  Delete "${TOOLS}\Fireground command prompt.lnk"
  Delete "${TOOLS}\Licences.lnk"
  RMDir "${TOOLS}"
  !insertmacro Dissociate ".fgrecord" "Fireground.Record"
  !insertmacro Dissociate ".fgscenario" "Fireground.Scenario"
  System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"
  DeleteRegKey HKCU "${LISTING}"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
